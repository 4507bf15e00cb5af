import { DataSource, type DataSourceOptions } from 'typeorm';
import type { Config } from '#config';
import { describeError, type Keyring, SECOND, StartupError } from '#kernel';
import { type EmbeddedDatabase, startEmbedded } from './embedded/embedded-database.js';
import type { FolderLock } from './embedded/folder-lock.js';
import { inspect, type Inspection } from './inspect.js';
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
    /** The migrations that opening it has applied. */
    readonly migrated: string[],
    private readonly link: Link,
  ) {}

  static async open(config: Config, schemas: readonly Schema[]): Promise<Database> {
    const link = await connect(config, schemas);
    try {
      const migrated = await migrate(link.dataSource);
      return new Database(link.dataSource, await loadKeyring(link.dataSource, config), migrated, link);
    } catch (error) {
      await link.close();
      throw error;
    }
  }

  /** Looks, and changes nothing. */
  static async inspect(config: Config, schemas: readonly Schema[]): Promise<Inspection> {
    const link = await connect(config, schemas);
    return inspect(link.dataSource, config).finally(link.close);
  }

  /** Only the embedded database has visitors: with PostgreSQL, the command line connects by itself. */
  receiveVisitors(onVisitor: FolderLock['onVisitor']): void {
    if (this.link.embedded) this.link.embedded.lock.onVisitor = onVisitor;
  }

  close(): Promise<void> {
    return this.link.close();
  }
}

interface Link {
  dataSource: DataSource;
  embedded?: EmbeddedDatabase;
  close: () => Promise<void>;
}

async function connect(config: Config, schemas: readonly Schema[]): Promise<Link> {
  const embedded = config.databaseUrl ? undefined : await startEmbedded(config.dataDir);
  const dataSource = new DataSource({
    ...connectionOptions(config, embedded),
    entities: schemas.flatMap(({ entities }) => entities),
    migrations: [keysMigration, jobsMigration, ...schemas.flatMap(({ migrations }) => migrations)],
  });
  const close = async (): Promise<void> => {
    if (dataSource.isInitialized) await dataSource.destroy();
    await embedded?.stop();
  };
  await initialize(dataSource).catch(async (error: unknown) => {
    await close();
    throw error;
  });
  return { dataSource, embedded, close };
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

async function initialize(dataSource: DataSource): Promise<void> {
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
