import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { Retention, type Schema } from '#database';
import { Applications } from './applications.js';
import { DefaultRealm } from './default-realm.js';
import { Directory } from './directory.js';
import { ApplicationEntity, DomainEntity, RealmEntity } from './entities.js';
import { HostLookup } from './host-lookup.js';
import { Realms } from './realms.js';
import { realmsMigration } from './realms.migration.js';

export const realmsSchema: Schema = {
  entities: [RealmEntity, ApplicationEntity, DomainEntity],
  migrations: [realmsMigration],
};

const SERVICES = [Applications, Directory, HostLookup, Realms];

@Module({
  imports: [TypeOrmModule.forFeature([ApplicationEntity])],
  providers: [DefaultRealm, ...SERVICES],
  exports: SERVICES,
})
export class RealmsModule {
  constructor(retention: Retention) {
    retention.keep('Kept until an admin removes it.', 'realm', 'application', 'domain');
  }
}
