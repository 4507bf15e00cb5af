// Whether the time of an answer tells a known user from an unknown one.
import assert from 'node:assert/strict';
import { hash } from '@node-rs/argon2';
import { bodyOf, signInAsAdmin } from '../../support/deployment.js';
import { HttpClient } from '../../support/http-client.js';
import { loopback } from '../../support/network.js';
import { outboxEmptied } from '../harness/fixtures.js';
import { percentile } from '../harness/measure.js';

const SAMPLES = 150;
const WARM_UP = 10;
const TOLERANCE = { ms: 1, fraction: 0.1 };
const password = 'a guess at the password';

/** The code check comes first, so that its unknown addresses have no pending sign-up, while its users have a code. */
const ROUTES = [
  { name: 'code check', path: 'passwordless-otp/login', status: 400, fields: { code: '000000' } },
  { name: 'login', path: 'login', status: 401, fields: { password } },
  { name: 'code request', path: 'passwordless-otp/request', status: 200 },
  { name: 'magic link', path: 'magic-link/request', status: 200 },
  { name: 'forgot password', path: 'forgot-password', status: 200 },
  { name: 'register', path: 'register', status: 200, fields: { password } },
];

/** Each address is asked once on a route, from a new source, so the default limits stay on and refuse nothing. */
const addresses = (kind, count) =>
  Array.from({ length: count }, (_, n) => ({ kind, email: `${kind[0]}${n}@example.org` }));

function shuffled(items) {
  return items
    .map((item) => ({ item, rank: Math.random() }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);
}

async function measure(server, database, samples) {
  let sources = 0;
  const post = (path, body) =>
    new HttpClient({ port: server.port, from: loopback(sources++) }).post(`/api/account/${path}`, body);

  const [known, unknown] = ['known', 'unknown'].map((kind) => addresses(kind, samples + WARM_UP));
  const [admin, passwordHash] = [await signInAsAdmin(server.port), await hash('the real password')];
  for (const { email } of known) {
    bodyOf(await admin.post('/api/admin/users', { email, passwordHash, emailVerified: true }));
    bodyOf(await post('passwordless-otp/request', { email }));
  }

  const routes = [];
  for (const { name, path, status, fields } of ROUTES) {
    await outboxEmptied(database);
    const times = { known: [], unknown: [] };
    for (const { kind, email } of shuffled([...known, ...unknown])) {
      const sent = performance.now();
      const answer = await post(path, { email, ...fields });
      times[kind].push(performance.now() - sent);
      assert.equal(answer.status, status, `${name}: ${answer.text}`);
    }
    const [knownMs, unknownMs] = [times.known, times.unknown].map((all) =>
      percentile(all.slice(WARM_UP), 0.5),
    );
    const allowedMs = Math.max(TOLERANCE.ms, TOLERANCE.fraction * Math.min(knownMs, unknownMs));
    routes.push({
      name: `Time to answer a known user: ${name}`,
      unit: ' ms',
      ours: { value: knownMs },
      peer: { name: 'an unknown one', value: unknownMs },
      ratio: { median: knownMs / unknownMs },
      goal: `within ${TOLERANCE.ms} ms or ${TOLERANCE.fraction * 100}%`,
      met: Math.abs(knownMs - unknownMs) <= allowedMs,
    });
  }
  await outboxEmptied(database);
  return routes;
}

export async function run(stage, { scale }) {
  const samples = Math.ceil(SAMPLES * scale);
  const database = await stage.database();
  const server = await stage.gjallar(database);
  const rows = await measure(server, database, samples);
  const mails = await server.smtp.call('mails');
  assert.ok(mails >= 5 * (samples + WARM_UP), `Only ${mails} mails were sent.`);
  return {
    rows,
    notes: [`Medians of ${samples} answers each, in random order, while ${mails} mails were sent.`],
  };
}
