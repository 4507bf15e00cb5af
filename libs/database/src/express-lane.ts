import { Inject, Injectable, type OnApplicationShutdown } from '@nestjs/common';
import pg from 'pg';
import { Config } from '#config';
import { withDeadline } from './deadline.js';
import { Sql } from './sql.js';

const DEADLINE_MS = 2000;

/** A connection that the hot path shares with nobody, so that waiting for the pool is never taken for a failure. */
@Injectable()
export class ExpressLane implements OnApplicationShutdown {
  private connection?: { client: pg.Client; connected: Promise<unknown> };

  constructor(
    @Inject(Config) private readonly config: Pick<Config, 'databaseUrl'>,
    private readonly sql: Sql,
  ) {}

  async rows<Row extends object>(statement: string, parameters: unknown[]): Promise<Row[]> {
    // The embedded database has one connection and runs in this process: it can only be busy, never away.
    if (!this.config.databaseUrl) return this.sql.rows(statement, parameters);

    const { client, connected } = (this.connection ??= this.connect());
    try {
      const answer = connected.then(() => client.query<Row>(statement, parameters));
      return (await withDeadline(answer, DEADLINE_MS)).rows;
    } catch (error) {
      this.discard(client);
      throw error;
    }
  }

  async onApplicationShutdown(): Promise<void> {
    const client = this.connection?.client;
    if (client) await withDeadline(client.end(), DEADLINE_MS).catch(() => this.discard(client));
  }

  private connect(): { client: pg.Client; connected: Promise<unknown> } {
    const client = new pg.Client({
      connectionString: this.config.databaseUrl,
      application_name: 'gjallar-counters',
      keepAlive: true,
    });
    client.on('error', () => this.discard(client));
    return { client, connected: client.connect() };
  }

  private discard(client: pg.Client): void {
    if (this.connection?.client === client) this.connection = undefined;
    client.connection.stream.destroy();
  }
}
