import { sqlMigration } from '#database';

export const oauthMigration = sqlMigration(
  'OAuth1798156800010',
  `CREATE TABLE signing_key (
     kid text PRIMARY KEY,
     realm_id uuid NOT NULL REFERENCES realm ON DELETE CASCADE,
     private_jwk text NOT NULL,
     -- Null for the key that signs. A retired key is published until then.
     expires_at timestamptz
   );
   CREATE UNIQUE INDEX ON signing_key (realm_id) WHERE expires_at IS NULL;

   CREATE TABLE api (
     id uuid PRIMARY KEY,
     realm_id uuid NOT NULL REFERENCES realm ON DELETE CASCADE,
     audience text NOT NULL,
     scopes text[] NOT NULL,
     CONSTRAINT api_audience_taken UNIQUE (realm_id, audience)
   );

   CREATE TABLE oauth_consent (
     realm_id uuid NOT NULL,
     user_id uuid NOT NULL,
     client_id text NOT NULL,
     scopes text[] NOT NULL,
     PRIMARY KEY (realm_id, user_id, client_id),
     FOREIGN KEY (realm_id, user_id) REFERENCES account ON DELETE CASCADE,
     FOREIGN KEY (realm_id, client_id) REFERENCES oauth_client (realm_id, client_id) ON DELETE CASCADE
   );

   -- Codes, tokens, grants and the rest of the protocol's state. Ids are keyed hashes, and payloads are encrypted.
   CREATE TABLE oauth_record (
     realm_id uuid NOT NULL,
     id text COLLATE "C" NOT NULL,
     payload text NOT NULL,
     -- A second way to find it: a session's uid, or a device's user code.
     alias text COLLATE "C",
     grant_id text COLLATE "C",
     client_id text,
     consumed_at timestamptz,
     polled_at timestamptz,
     expires_at timestamptz NOT NULL,
     -- Only a grant has these. Its tokens are worth nothing without it.
     user_id uuid,
     epoch integer,
     signed_in_at timestamptz,
     session_id uuid REFERENCES session ON DELETE CASCADE,
     PRIMARY KEY (realm_id, id),
     FOREIGN KEY (realm_id, user_id) REFERENCES account ON DELETE CASCADE,
     FOREIGN KEY (realm_id, client_id) REFERENCES oauth_client (realm_id, client_id) ON DELETE CASCADE
   );
   CREATE INDEX ON oauth_record (alias) WHERE alias IS NOT NULL;
   CREATE INDEX ON oauth_record (grant_id) WHERE grant_id IS NOT NULL;
   CREATE INDEX ON oauth_record (user_id) WHERE user_id IS NOT NULL;
   CREATE INDEX ON oauth_record (session_id) WHERE session_id IS NOT NULL;
   CREATE INDEX ON oauth_record (expires_at)`,
);
