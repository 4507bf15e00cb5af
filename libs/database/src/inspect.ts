import { type DataSource, MigrationExecutor } from 'typeorm';
import type { Config } from '#config';
import { canUnwrapKeys } from './keys/load-keyring.js';

export interface Inspection {
  pendingMigrations: number;
  keys: 'none' | 'open' | 'locked';
  /** Their slugs. */
  realms: string[];
  queuedMail: number;
  mostAttempts: number;
}

export async function inspect(dataSource: DataSource, config: Config): Promise<Inspection> {
  const [tables] = await dataSource.query<{ exist: boolean }[]>(
    `SELECT to_regclass('wrapped_key') IS NOT NULL AS exist`,
  );
  if (!tables?.exist)
    return {
      pendingMigrations: dataSource.migrations.length,
      keys: 'none',
      realms: [],
      queuedMail: 0,
      mostAttempts: 0,
    };

  const [outbox] = await dataSource.query<{ queued: number; attempts: number }[]>(
    'SELECT count(*)::integer AS queued, coalesce(max(attempts), 0) AS attempts FROM mail_outbox',
  );
  const realms = await dataSource.query<{ slug: string }[]>('SELECT slug FROM realm');
  return {
    pendingMigrations: (await new MigrationExecutor(dataSource).getPendingMigrations()).length,
    keys: (await canUnwrapKeys(dataSource, config)) ? 'open' : 'locked',
    realms: realms.map(({ slug }) => slug),
    queuedMail: outbox?.queued ?? 0,
    mostAttempts: outbox?.attempts ?? 0,
  };
}
