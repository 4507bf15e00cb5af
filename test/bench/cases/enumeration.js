// Whether the time of an answer tells a known user from an unknown one.
import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { hash } from '@node-rs/argon2';
import { bodyOf, signInAsAdmin } from '../../support/deployment.js';
import { eventually, loopback } from '../../support/network.js';
import { query, startPostgres } from '../../support/postgres.js';
import { startProcess } from '../../support/server-process.js';
import { percentile } from '../measure.js';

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

async function measure(server, databaseUrl) {
  let sources = 0;
  const post = (path, body) =>
    server.client({ from: loopback(sources++) }).post(`/api/account/${path}`, body);
  const mailSent = () =>
    eventually(async () => (await query(databaseUrl, 'SELECT FROM mail_outbox LIMIT 1')).length === 0);

  const [known, unknown] = ['known', 'unknown'].map((kind) => addresses(kind, SAMPLES + WARM_UP));
  const [admin, passwordHash] = [await signInAsAdmin(server.port), await hash('the real password')];
  for (const { email } of known) {
    bodyOf(await admin.post('/api/admin/users', { email, passwordHash, emailVerified: true }));
    bodyOf(await post('passwordless-otp/request', { email }));
  }

  const routes = [];
  for (const { name, path, status, fields } of ROUTES) {
    await mailSent();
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
    routes.push({ name, knownMs, unknownMs, passed: Math.abs(knownMs - unknownMs) <= allowedMs });
  }
  await mailSent();
  return routes;
}

export async function run() {
  const postgres = await startPostgres({ durable: true });
  if (!postgres) throw new Error('The benchmark needs the PostgreSQL server programs (initdb and pg_ctl).');
  const folder = mkdtempSync(join(tmpdir(), 'gjallar-bench-'));
  const smtp = fork(new URL('../smtp-process.js', import.meta.url));
  let server;
  const stop = async () => {
    await server?.stop();
    smtp.kill();
    postgres.stop();
    rmSync(folder, { recursive: true, force: true });
  };
  // The cluster is a daemon, which a Ctrl-C would leave running.
  const interrupt = () => stop().then(() => process.exit(130));
  process.once('SIGINT', interrupt);
  try {
    const [SMTP_URL] = await once(smtp, 'message');
    server = await startProcess(folder, { DATABASE_URL: postgres.url, SMTP_URL, LOG_LEVEL: 'warn' });
    const routes = await measure(server, postgres.url);
    smtp.send('count');
    const [mails] = await once(smtp, 'message');
    assert.ok(mails >= 5 * (SAMPLES + WARM_UP), `Only ${mails} mails were sent.`);
    return { samples: SAMPLES, mails, routes, passed: routes.every(({ passed }) => passed) };
  } finally {
    process.off('SIGINT', interrupt);
    await stop();
  }
}

export function format({ samples, mails, routes, passed }) {
  const ms = (value) => `${value.toFixed(2).padStart(7)} ms`;
  return [
    `median of ${samples} answers each, in random order, while ${mails} mails were sent`,
    ...routes.map(
      (route) =>
        `  ${route.name.padEnd(18)}known ${ms(route.knownMs)}   unknown ${ms(route.unknownMs)}${route.passed ? '' : '   APART'}`,
    ),
    `  The goal of ${TOLERANCE.ms} ms or ${TOLERANCE.fraction * 100}%, whichever is more, is ${passed ? 'met' : 'MISSED'}.`,
  ].join('\n');
}
