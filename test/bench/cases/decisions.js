// Four-dimension decisions: a new source and a new mailbox each time, and one client and one budget for all.
import assert from 'node:assert/strict';
import pg from 'pg';
import { RateLimiterPostgres } from 'rate-limiter-flexible';
import { Evaluator } from '#rate-limiting';
import { DEFAULT_REALM, Directory, Realms } from '#realms';
import { query } from '../../support/postgres.js';
import { compare, spread } from '../measure.js';
import { withServer } from '../stage.js';

const LOAD = { inFlight: 64, rounds: 7, seconds: 2 };
const GOAL = 5;
/** The goal is set against pg's default pool. A smaller one can be faster, since fewer wait on the shared rows. */
const POOL_SIZES = [10, 4];
const NO_LIMIT = 1_000_000_000;
const HOUR_MS = 3_600_000;
const POINTS = { source: 1200, target: 5, client: NO_LIMIT, app: NO_LIMIT };

const sourceOf = (n) => `10.${(n >> 16) & 255}.${(n >> 8) & 255}.${n & 255}`;
const targetOf = (n) => `user${n}@example.org`;

/** Every decision must be in the database, in all four dimensions. */
async function checkCounts(url, decisions, hitsOf) {
  for (const dimension of Object.keys(POINTS)) {
    const statement = `SELECT count(*)::integer AS counters, sum(hits)::integer AS hits FROM (${hitsOf(dimension)}) c`;
    const [stored] = await query(url, statement);
    const counters = POINTS[dimension] === NO_LIMIT ? 1 : decisions;
    assert.deepEqual({ dimension, ...stored }, { dimension, counters, hits: decisions });
  }
}

async function gjallar(nest, url) {
  const evaluator = nest.get(Evaluator);
  const realm = await nest.get(Directory).realm(await nest.get(Realms).idOf(DEFAULT_REALM));
  const client = { clientId: 'backend', confidential: true };
  let made = 0;
  return {
    async decide() {
      const n = made++;
      const actor = { realm, sourceKey: sourceOf(n), sourceAllowlisted: false };
      const subjects = { source: true, target: targetOf(n), client, app: true };
      const { allowed, refusedBy } = await evaluator.decide(actor, 'native-otp', subjects);
      assert.ok(allowed && !refusedBy, 'A decision was refused.');
    },
    // The source's counter is a token bucket, where a hit weighs one window.
    check: () =>
      checkCounts(
        url,
        made,
        (dimension) =>
          `SELECT used / ${dimension === 'source' ? HOUR_MS : 1} AS hits
           FROM modgud_auth_rate_limit WHERE name LIKE 'native-otp/${dimension}/%'`,
      ),
  };
}

/** One limiter for each dimension over a shared pool, each used only once its table is ready. */
async function flexible(pool, url) {
  const limiters = {};
  const tableOf = (dimension) => `pool${pool.options.max}_${dimension}`;
  for (const [dimension, points] of Object.entries(POINTS)) {
    const options = {
      storeClient: pool,
      keyPrefix: tableOf(dimension),
      points,
      duration: HOUR_MS / 1000,
    };
    await new Promise((resolve, reject) => {
      limiters[dimension] = new RateLimiterPostgres(options, (error) => (error ? reject(error) : resolve()));
    });
  }
  let made = 0;
  return {
    // A refusal rejects, and so ends the run.
    decide() {
      const n = made++;
      return Promise.all([
        limiters.source.consume(sourceOf(n)),
        limiters.target.consume(targetOf(n)),
        limiters.client.consume('backend'),
        limiters.app.consume('default'),
      ]);
    },
    check: () => checkCounts(url, made, (dimension) => `SELECT points AS hits FROM ${tableOf(dimension)}`),
  };
}

export function run() {
  const limits = { LIMIT_NATIVE_OTP_CLIENT: `${NO_LIMIT}/60`, LIMIT_NATIVE_OTP_APP: `${NO_LIMIT}/60` };
  return withServer({ ...limits, RATE_LIMIT_ON_STORE_FAILURE: 'closed' }, async ({ nest, databaseUrl }) => {
    const pools = POOL_SIZES.map(
      (max) => new pg.Pool({ connectionString: databaseUrl, max, idleTimeoutMillis: 0 }),
    );
    try {
      const contenders = [await gjallar(nest, databaseUrl)];
      for (const pool of pools) contenders.push(await flexible(pool, databaseUrl));
      const calls = contenders.map(({ decide }) => decide);
      const [ours, ...others] = await compare(calls, LOAD);
      for (const { check } of contenders) await check();

      const rateLimiterFlexible = others.map((theirs, index) => ({
        poolSize: POOL_SIZES[index],
        ...theirs,
        ratio: spread(ours.rates.map((rate, round) => rate / theirs.rates[round])),
      }));
      const [{ server_version: postgres }] = await query(databaseUrl, 'SHOW server_version');
      const passed = rateLimiterFlexible[0].ratio.median >= GOAL;
      return { ...LOAD, postgres, gjallar: ours, rateLimiterFlexible, goal: GOAL, passed };
    } finally {
      // A connection may still be closing when the database stops.
      await Promise.all(pools.map((pool) => pool.on('error', () => {}).end()));
    }
  });
}

export function format({ inFlight, rounds, seconds, postgres, goal, passed, ...results }) {
  const line = (name, { perSecond, p99Ms }) =>
    `  ${name.padEnd(32)}${perSecond.toFixed(0).padStart(7)}/s   p99 ${p99Ms.toFixed(1).padStart(6)} ms`;
  const times = ({ median, min, max }) => `${median.toFixed(1)} (${min.toFixed(1)} to ${max.toFixed(1)})`;
  return [
    `four dimensions, ${inFlight} in flight, median of ${rounds} rounds of ${seconds} s`,
    `  PostgreSQL ${postgres}, fsync on`,
    line('Gjallar', results.gjallar),
    ...results.rateLimiterFlexible.map(
      (theirs) =>
        `${line(`rate-limiter-flexible, pool ${theirs.poolSize}`, theirs)}   ratio ${times(theirs.ratio)}`,
    ),
    `  The goal of ${goal} times its rate with the default pool is ${passed ? 'met' : 'MISSED'}.`,
  ].join('\n');
}
