import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import { type JsonObject, notFound, type Realm } from '#kernel';
import { Directory } from './directory.js';
import { replaceDomains } from './domains.js';
import { RealmEntity } from './entities.js';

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
  ) {}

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
      const stored = await manager.findOne(RealmEntity, {
        where: { id },
        lock: { mode: 'for_no_key_update' },
      });
      if (!stored) throw notFound('Realm');
      await alongside?.(manager);
      await manager.update(RealmEntity, id, {
        displayName: displayName ?? stored.displayName,
        settings: settings?.(stored.settings as JsonObject) ?? stored.settings,
      });
      if (domains) await replaceDomains(manager, id, null, domains);
    });
    return this.get(id);
  }

  /** Fresh from the database. */
  async get(id: string): Promise<Realm> {
    this.directory.forget();
    const realm = await this.directory.realm(id);
    if (!realm) throw notFound('Realm');
    return realm;
  }
}
