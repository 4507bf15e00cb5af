// One source asks again and again for a link to one mailbox, under the default limits.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { query } from '../../support/postgres.js';
import { addUsers, emailOf, from, outboxEmptied } from '../harness/fixtures.js';
import { httpRound, post } from '../harness/load.js';
import { compare } from '../harness/measure.js';
import { number, rateRow } from '../harness/report.js';

const ADMITTED = 5;
const REFUSAL = '{"error":"rate_limited","policy":"magic-link","dimension":"target"';

/** Has PostgreSQL log each statement that it is sent, by whomever, and returns a function that counts them. */
async function countStatements({ url }) {
  const [{ data_directory }] = await query(url, 'SHOW data_directory');
  await query(url, `ALTER SYSTEM SET log_statement = 'all'`);
  await query(url, 'SELECT pg_reload_conf()');
  const log = join(data_directory, '../log');
  return () => readFileSync(log, 'latin1').match(/ LOG: {2}(statement|execute [^:]*):/g)?.length ?? 0;
}

export async function run(stage, options) {
  const database = await stage.database();
  const [gjallar, nest] = [await stage.gjallar(database), await stage.start('bare-nest')];
  const statements = await countStatements(stage.postgres);
  const load = ({ port }) => {
    const text = post(port, '/api/account/magic-link/request', { email: emailOf(0) }, from(0));
    return { port, request: () => text };
  };

  await addUsers(gjallar, database, 1);
  const isAdmitted = ({ status }) => status === 200;
  await httpRound({ ...load(gjallar), inFlight: ADMITTED, seconds: 0, isRight: isAdmitted });
  await outboxEmptied(database);

  const beforeIdling = statements();
  assert.ok(beforeIdling > ADMITTED, 'PostgreSQL does not log the statements.');
  await delay(2000 * options.seconds);
  const beforeFlood = statements();

  let requests = 0;
  const isRight = ({ status, body }) => status === 429 && body.startsWith(REFUSAL);
  const flood = (server) => (seconds) => httpRound({ ...load(server), inFlight: 64, seconds, isRight });
  const after = ({ latencies }) => (requests += latencies.length);
  const [ours, theirs] = await compare(
    [{ round: flood(gjallar), after, profiler: stage.profiler(gjallar, 'flood') }, { round: flood(nest) }],
    options,
  );
  // The peer's rounds count too, so that a write that is put off is not missed.
  const made = statements() - beforeFlood;
  assert.equal(await gjallar.smtp.call('mails'), ADMITTED);

  const value = (100 * made) / requests;
  const idleRate = (beforeFlood - beforeIdling) / (2 * options.seconds);
  return {
    rows: [
      rateRow('A refused flood', ours, 'a bare Nest route', theirs, 0.6),
      {
        name: 'Its SQL statements',
        unit: ' per 100 requests',
        ours: { value },
        goal: 'under 1',
        met: value < 1,
      },
    ],
    notes: [
      `${made} statements for ${requests} requests. Idle, the server makes ${number(idleRate)} a second.`,
    ],
  };
}
