import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { Retention, type Schema } from '#database';
import { Applications } from './applications.js';
import { DefaultRealm } from './default-realm.js';
import { Directory } from './directory.js';
import { ApplicationEntity, DomainEntity, RealmEntity } from './entities.js';
import { HostLookup } from './host-lookup.js';
import { LogoController } from './logo.controller.js';
import { RealmRegistry } from './realm-registry.js';
import { realmStatusMigration } from './realm-status.migration.js';
import { Realms } from './realms.js';
import { realmsMigration } from './realms.migration.js';

export const realmsSchema: Schema = {
  entities: [RealmEntity, ApplicationEntity, DomainEntity],
  migrations: [realmsMigration, realmStatusMigration],
};

const SERVICES = [Applications, Directory, HostLookup, RealmRegistry, Realms];

@Module({
  imports: [TypeOrmModule.forFeature([ApplicationEntity])],
  controllers: [LogoController],
  providers: [DefaultRealm, ...SERVICES],
  exports: SERVICES,
})
export class RealmsModule {
  constructor(retention: Retention) {
    retention.keep('Kept until an admin removes it.', 'realm', 'application', 'domain');
  }
}
