import { sqlMigration } from '#database';

// The default serves instances of the previous version, during an upgrade.
export const queuedAtMigration = sqlMigration(
  'OutboxQueuedAt1798156800021',
  'ALTER TABLE mail_outbox ADD COLUMN queued_at timestamptz NOT NULL DEFAULT now()',
);
