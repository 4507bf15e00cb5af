import { register } from 'prom-client';
import { startServer } from '../../dist/apps/server/src/server.js';
import { settingsFrom } from '../../dist/apps/server/src/settings.js';
import { BASE_ENVIRONMENT } from '../support/deployment.js';
import { freePort } from '../support/network.js';
import { startPostgres } from '../support/postgres.js';

/** Runs `work` with the built server in this process, on a private PostgreSQL that flushes every commit. */
export async function withServer(environment, work) {
  const postgres = await startPostgres({ durable: true });
  if (!postgres) throw new Error('The benchmark needs the PostgreSQL server programs (initdb and pg_ctl).');
  // The cluster is a daemon, which a Ctrl-C would leave running.
  const interrupt = () => {
    postgres.stop();
    process.exit(130);
  };
  process.once('SIGINT', interrupt);
  try {
    const defaults = { ...BASE_ENVIRONMENT, PORT: String(await freePort()), DATABASE_URL: postgres.url };
    const settings = settingsFrom({ ...defaults, LOG_LEVEL: 'warn', ...environment });
    // Metrics are registered once for a process, and a run starts several servers in it.
    register.clear();
    const server = await startServer({ ...settings, logDestination: process.stderr });
    try {
      return await work({ nest: server.app, databaseUrl: postgres.url });
    } finally {
      await server.stop();
    }
  } finally {
    process.off('SIGINT', interrupt);
    postgres.stop();
  }
}
