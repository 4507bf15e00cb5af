import { sqlMigration } from '#database';

export const realmsMigration = sqlMigration(
  'Realms1798156800003',
  `CREATE TABLE realm (
     id uuid PRIMARY KEY,
     slug text NOT NULL UNIQUE,
     display_name text NOT NULL,
     settings jsonb NOT NULL DEFAULT '{}'
   );
   CREATE TABLE application (
     id uuid PRIMARY KEY,
     realm_id uuid NOT NULL REFERENCES realm ON DELETE CASCADE,
     slug text NOT NULL,
     display_name text NOT NULL,
     settings jsonb NOT NULL DEFAULT '{}',
     CONSTRAINT application_slug_taken UNIQUE (realm_id, slug),
     UNIQUE (realm_id, id)
   );
   CREATE TABLE domain (
     host text CONSTRAINT domain_taken PRIMARY KEY,
     realm_id uuid NOT NULL REFERENCES realm ON DELETE CASCADE,
     application_id uuid,
     position integer NOT NULL,
     FOREIGN KEY (realm_id, application_id) REFERENCES application (realm_id, id) ON DELETE CASCADE
   );
   CREATE INDEX ON domain (realm_id, application_id)`,
);
