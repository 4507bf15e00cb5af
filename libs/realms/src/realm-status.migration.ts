import { sqlMigration } from '#database';

export const realmStatusMigration = sqlMigration(
  'RealmStatus1798156800013',
  'ALTER TABLE realm ADD disabled boolean NOT NULL DEFAULT false',
);
