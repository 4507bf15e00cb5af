import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import { Config } from '#config';
import { ApiError, type JsonObject, notFound, type Realm, type Site } from '#kernel';
import { Directory } from './directory.js';
import { replaceDomains } from './domains.js';
import { RealmEntity } from './entities.js';
import { originOf } from './mapping.js';

export interface RealmChange {
  displayName?: string;
  domains?: string[];
  /** Runs under the row's lock, so two admins who patch at once both keep their change. */
  settings?: (stored: JsonObject) => JsonObject;
}

@Injectable()
export class Realms {
  constructor(
    private readonly dataSource: DataSource,
    private readonly directory: Directory,
    private readonly config: Config,
  ) {}

  /** The realm at its first domain. */
  async siteOf(id: string): Promise<Site> {
    const realm = await this.get(id);
    const origin = originOf(realm.domains[0] ?? '', this.config.publicUrl);
    return { realm, origin, issuer: origin, hostOrigin: origin };
  }

  async idOf(slug: string): Promise<string> {
    const realm = await this.dataSource.manager.findOneBy(RealmEntity, { slug });
    if (!realm) throw notFound('Realm');
    return realm.id;
  }

  /** `alongside` joins the transaction, for what must happen with the change or not at all. */
  async change(
    id: string,
    { displayName, domains, settings }: RealmChange,
    alongside?: (manager: EntityManager) => Promise<void>,
  ): Promise<Realm> {
    await this.dataSource.transaction(async (manager) => {
      const stored = await this.lock(id, manager);
      await alongside?.(manager);
      await manager.update(RealmEntity, id, {
        displayName: displayName ?? stored.displayName,
        settings: settings?.(stored.settings as JsonObject) ?? stored.settings,
      });
      if (domains) await replaceDomains(manager, id, null, domains);
    });
    return this.get(id);
  }

  /** Every change of a realm's settings takes this lock first. */
  async lock(id: string, manager: EntityManager): Promise<RealmEntity> {
    const stored = await manager.findOne(RealmEntity, { where: { id }, lock: { mode: 'for_no_key_update' } });
    if (!stored) throw notFound('Realm');
    return stored;
  }

  async storedSettings(id: string, manager: EntityManager): Promise<JsonObject> {
    return (await manager.findOneByOrFail(RealmEntity, { id })).settings as JsonObject;
  }

  async replaceSections(id: string, sections: JsonObject, manager: EntityManager): Promise<void> {
    const settings: object = { ...(await this.storedSettings(id, manager)), ...sections };
    await manager.update(RealmEntity, id, { settings });
  }

  /** Fresh from the database. */
  async get(id: string): Promise<Realm> {
    this.directory.forget();
    const realm = await this.directory.realm(id);
    if (realm) return realm;
    if (!(await this.dataSource.manager.existsBy(RealmEntity, { id }))) throw notFound('Realm');
    throw new ApiError(409, 'Realm.Disabled', 'This realm is disabled. Enable it first.');
  }
}
