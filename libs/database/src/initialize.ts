import type { DataSource } from 'typeorm';
import { describeError, SECOND, StartupError } from '#kernel';

const OLDEST_SERVER_VERSION = 150_000;

export const CONNECT_TIMEOUT_MS = 10 * SECOND;
export const SHARED_OPTIONS = {
  type: 'postgres',
  applicationName: 'gjallar',
  installExtensions: false,
} as const;

/** It names the `setting` that holds the URL, and never the URL. */
export function failureTo(action: string, setting: string, cause: unknown): StartupError {
  const message = `Cannot ${action} the database (${setting}): ${describeError(cause)}`;
  return Object.assign(new StartupError(message), { cause });
}

/** Connects, and checks the version. */
export async function initialize(dataSource: DataSource, setting: string): Promise<void> {
  try {
    await dataSource.initialize();
  } catch (error) {
    throw failureTo('connect to', setting, error);
  }
  const [server] = await dataSource.query<{ version: string }[]>(
    `SELECT current_setting('server_version_num') AS version`,
  );
  if (Number(server?.version) < OLDEST_SERVER_VERSION) {
    throw new StartupError(`${setting} must name PostgreSQL 15 or later.`);
  }
}
