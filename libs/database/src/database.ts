import { DataSource, type DataSourceOptions } from 'typeorm';
import type { Config } from '#config';
import { describeError, type Keyring, SECOND, StartupError } from '#kernel';
import { type EmbeddedDatabase, startEmbedded } from './embedded/embedded-database.js';
import type { FolderLock } from './embedded/folder-lock.js';
import { jobsMigration } from './jobs/jobs.migration.js';
import { keysMigration } from './keys/keys.migration.js';
import { loadKeyring } from './keys/load-keyring.js';
import { migrate, type Migration } from './migrate.js';

const POOL_SIZE = 10;
const CONNECT_TIMEOUT_MS = 10 * SECOND;
const OLDEST_SERVER_VERSION = 150_000;

/** What a library keeps in the database. */
export interface Schema {
  entities: (new () => object)[];
  migrations: Migration[];
}

/** A connected, migrated database, and the keys stored in it. */
export class Database {
  private constructor(
    readonly dataSource: DataSource,
    readonly keyring: Keyring,
    private readonly embedded?: EmbeddedDatabase,
  ) {}

  static async open(config: Config, schemas: readonly Schema[]): Promise<Database> {
    const embedded = config.databaseUrl ? undefined : await startEmbedded(config.dataDir);
    const dataSource = new DataSource({
      ...connectionOptions(config, embedded),
      entities: schemas.flatMap(({ entities }) => entities),
      migrations: [keysMigration, jobsMigration, ...schemas.flatMap(({ migrations }) => migrations)],
    });
    try {
      await connect(dataSource);
      await migrate(dataSource);
      return new Database(dataSource, await loadKeyring(dataSource, config), embedded);
    } catch (error) {
      if (dataSource.isInitialized) await dataSource.destroy();
      await embedded?.stop();
      throw error;
    }
  }

  /** Only the embedded database has visitors: with PostgreSQL, the command line connects by itself. */
  receiveVisitors(onVisitor: FolderLock['onVisitor']): void {
    if (this.embedded) this.embedded.lock.onVisitor = onVisitor;
  }

  async close(): Promise<void> {
    if (this.dataSource.isInitialized) await this.dataSource.destroy();
    await this.embedded?.stop();
  }
}

function connectionOptions(config: Config, embedded?: EmbeddedDatabase): DataSourceOptions {
  const shared = { type: 'postgres', applicationName: 'gjallar', installExtensions: false } as const;
  if (!embedded) {
    return { ...shared, url: config.databaseUrl, poolSize: POOL_SIZE, connectTimeoutMS: CONNECT_TIMEOUT_MS };
  }
  // PGlite is one session: a second connection would run its parameters under the first one's SQL.
  return {
    ...shared,
    host: embedded.socketFolder,
    port: embedded.port,
    username: 'postgres',
    database: 'postgres',
    ssl: false,
    poolSize: 1,
    extra: { idleTimeoutMillis: 0 },
  };
}

async function connect(dataSource: DataSource): Promise<void> {
  try {
    await dataSource.initialize();
  } catch (error) {
    throw new StartupError(`Cannot connect to the database (DATABASE_URL): ${describeError(error)}`);
  }
  const [server] = await dataSource.query<{ version: string }[]>(
    `SELECT current_setting('server_version_num') AS version`,
  );
  if (Number(server?.version) < OLDEST_SERVER_VERSION) {
    throw new StartupError('DATABASE_URL must name PostgreSQL 15 or later.');
  }
}
