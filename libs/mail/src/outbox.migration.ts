import { sqlMigration } from '#database';

export const outboxMigration = sqlMigration(
  'Outbox1798156800004',
  `CREATE TABLE mail_outbox (
     id uuid PRIMARY KEY,
     position bigint GENERATED ALWAYS AS IDENTITY,
     -- No foreign key: it would make every insert lock the realm's row.
     realm_id uuid NOT NULL,
     kind text NOT NULL,
     -- Encrypted: the request until it is resolved, and from then on the mail.
     payload text NOT NULL,
     resolved boolean NOT NULL DEFAULT false,
     attempts integer NOT NULL DEFAULT 0,
     -- The next attempt or, while an instance holds the job, the end of its lease.
     due_at timestamptz NOT NULL,
     expires_at timestamptz NOT NULL
   );
   CREATE INDEX ON mail_outbox (due_at, position)`,
);
