// One limiter for each dimension over a shared pool, each used only once its table is ready.
import pg from 'pg';
import { RateLimiterPostgres } from 'rate-limiter-flexible';
import { emailOf, NO_LIMIT, sourceOf } from '../harness/fixtures.js';
import { closedLoop } from '../harness/measure.js';
import { offer } from './agent.js';

const POINTS = { source: 1200, target: 5, client: NO_LIMIT, app: NO_LIMIT };
const { DATABASE_URL, POOL_SIZE } = process.env;

const pool = new pg.Pool({ connectionString: DATABASE_URL, max: Number(POOL_SIZE), idleTimeoutMillis: 0 });
const limiters = {};
for (const [dimension, points] of Object.entries(POINTS)) {
  const options = { storeClient: pool, keyPrefix: dimension, points, duration: 3600 };
  await new Promise((resolve, reject) => {
    limiters[dimension] = new RateLimiterPostgres(options, (error) => (error ? reject(error) : resolve()));
  });
}
let made = 0;

/** A refusal rejects, and so ends the case. */
function decide() {
  const n = made++;
  return Promise.all([
    limiters.source.consume(sourceOf(n)),
    limiters.target.consume(emailOf(n)),
    limiters.client.consume('backend'),
    limiters.app.consume('default'),
  ]);
}

offer({ round: (load) => closedLoop(decide, load), made: () => made });
