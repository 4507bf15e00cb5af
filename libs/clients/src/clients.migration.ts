import { sqlMigration } from '#database';

export const clientsMigration = sqlMigration(
  'Clients1798156800005',
  `CREATE TABLE oauth_client (
     id uuid PRIMARY KEY,
     realm_id uuid NOT NULL REFERENCES realm ON DELETE CASCADE,
     client_id text NOT NULL,
     secret_hash text,
     metadata jsonb NOT NULL,
     CONSTRAINT client_id_taken UNIQUE (realm_id, client_id)
   );
   CREATE TABLE oauth_client_application (
     owner_id uuid NOT NULL REFERENCES oauth_client ON DELETE CASCADE,
     application_id uuid NOT NULL,
     realm_id uuid NOT NULL,
     PRIMARY KEY (owner_id, application_id),
     CONSTRAINT client_application_unknown FOREIGN KEY (realm_id, application_id)
       REFERENCES application (realm_id, id) ON DELETE CASCADE
   )`,
);
