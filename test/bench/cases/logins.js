// Right passwords, each from a new source and a new browser, so that each login stores a session and a device.
import assert from 'node:assert/strict';
import { availableParallelism } from 'node:os';
import { addUsers, emailOf, from, PASSWORD } from '../harness/fixtures.js';
import { httpRound, post } from '../harness/load.js';
import { compare } from '../harness/measure.js';
import { rateRow } from '../harness/report.js';

const USERS = 1000;

export async function run(stage, options) {
  const database = await stage.database();
  const server = await stage.gjallar(database, { RATE_LIMIT_ON_STORE_FAILURE: 'closed' });
  const hash = await addUsers(server, database, USERS);
  // A thread for each core is the fastest that hashing alone can go.
  const argon2 = await stage.start('argon2', { UV_THREADPOOL_SIZE: availableParallelism() });
  const inFlight = 16;

  const { port } = server;
  const earlierSessions = await database.count('session');
  let sent = 0;
  const request = () =>
    post(port, '/api/account/login', { userName: emailOf(sent % USERS), password: PASSWORD }, from(sent++));
  const isRight = ({ status, head }) => status === 200 && head.includes('Modgud.Auth=');
  const gjallar = {
    round: (seconds) => httpRound({ port, request, isRight, inFlight, seconds }),
    after: async () => assert.equal(await database.count('session'), earlierSessions + sent),
    profiler: stage.profiler(server, 'logins'),
  };
  const alone = { round: (seconds) => argon2.call('round', hash, { inFlight, seconds }) };
  const [ours, theirs] = await compare([gjallar, alone], options);
  return {
    rows: [rateRow('Password logins', ours, 'argon2id alone', theirs, 0.65)],
    notes: [`Both check ${hash.split('$', 4).join(' ').trim()}.`],
  };
}
