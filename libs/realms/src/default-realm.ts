import { randomUUID } from 'node:crypto';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { DataSource, In, IsNull, LessThan } from 'typeorm';
import { Config } from '#config';
import { StartupError } from '#kernel';
import { DomainEntity, RealmEntity } from './entities.js';

export const DEFAULT_REALM = 'default';

/** Creates realm `default` at the first start, and moves it to the host of `PUBLIC_URL` at every start. */
@Injectable()
export class DefaultRealm implements OnModuleInit {
  constructor(
    private readonly dataSource: DataSource,
    private readonly config: Config,
  ) {}

  async onModuleInit(): Promise<void> {
    const { hostname } = this.config.publicUrl;
    const hosts = hostname === 'localhost' ? [hostname, '127.0.0.1', '[::1]'] : [hostname];

    await this.dataSource.transaction(async (manager) => {
      const fresh = { id: randomUUID(), slug: DEFAULT_REALM, displayName: 'Gjallar', settings: {} };
      await manager.createQueryBuilder().insert().into(RealmEntity).values(fresh).orIgnore().execute();
      const { id: realmId } = await manager.findOneOrFail(RealmEntity, {
        where: { slug: DEFAULT_REALM },
        lock: { mode: 'for_no_key_update' },
      });

      if (!this.config.isServer && (await manager.existsBy(DomainEntity, { realmId }))) return;
      await manager.delete(DomainEntity, { realmId, position: LessThan(0) });
      await manager.delete(DomainEntity, { realmId, applicationId: IsNull(), host: In(hosts) });
      const taken = await manager.findOneBy(DomainEntity, { host: In(hosts) });
      if (taken)
        throw new StartupError(`PUBLIC_URL: ${taken.host} belongs to another realm or to an application.`);
      await manager.insert(
        DomainEntity,
        hosts.map((host, index) => ({ host, realmId, applicationId: null, position: index - hosts.length })),
      );
    });
  }
}
