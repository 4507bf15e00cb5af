// `npm run fixture`: uses this version through its API, and dumps the database as fixtures/<version>.sql.
// What the users hold (passwords, cookies, tokens) goes beside it as JSON. All of it is made up for this purpose.
import { execFileSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { OutboxWorker } from '#mail';
import { Observer, Sweep } from '#rate-limiting';
import { VERSION } from '../../apps/server/src/version.js';
import { BASE_ENVIRONMENT, bodyOf } from '../support/deployment.js';
import { inSequence } from '../support/http-client.js';
import { per } from '../support/limits.js';
import { addRawClient, submit } from '../support/oauth.js';
import { addPerson, post } from '../support/people.js';
import { startPostgres } from '../support/postgres.js';
import { startApp, type TestApp } from '../support/test-app.js';
import { CLIENT } from '../support/upstream.js';

async function addUsers(app: TestApp) {
  await app.create('login-providers', { ...CLIENT, slug: 'partner', issuer: 'https://partner.test' });
  const ann = await addPerson(app, { externalLogins: [{ provider: 'partner', subject: 'ann' }] });
  await ann.enrolPasskey();
  const bob = await addPerson(app);
  await bob.enrolMail();
  const { sharedKey } = await bob.draftTotp();
  const { recoveryCodes } = bodyOf(await post(bob.laptop, 'mfa/verify', { code: bob.code() }));
  await app.mailTo('');

  const { id: appId } = await app.create('apps', { slug: 'shop', domains: ['shop.test'] });
  await app.create('apis', { audience: 'https://api.test', scopes: ['orders'] });
  const client = await addRawClient(app, {
    appIds: [appId],
    requireConsent: true,
    allowedGrantTypes: ['authorization_code', 'refresh_token', 'client_credentials'],
  });
  const allowed = await submit(ann.laptop, await client.authorize(ann.laptop), 'Allow');
  const { refresh_token: refreshToken } = bodyOf(await client.redeem(allowed));

  return {
    ann: {
      ...{ id: ann.id, email: ann.email, password: ann.password, passkey: ann.passkey, refreshToken },
      cookies: [...ann.laptop.cookies],
      code: (await ann.mailFrom('passwordless-otp/request')).code,
      link: (await ann.mailFrom('magic-link/request')).parameters,
    },
    bob: { email: bob.email, password: bob.password, sharedKey, recoveryCode: recoveryCodes[0] },
    client: { id: client.clientId, secret: client.clientSecret },
    signingKeys: bodyOf(await app.client().get('/.well-known/jwks')).keys,
  };
}

async function spendLimit(app: TestApp, email: string) {
  await app.patchSettings({ authRateLimits: { policies: { 'magic-link': { target: per(2) } } } });
  // The header, from a proxy that is not listed, leaves an incident.
  const caller = app.client({ headers: { 'x-forwarded-for': '203.0.113.7' } });
  await inSequence(3, () => post(caller, 'magic-link/request', { email }));
  await app.mailTo('');
}

/** One mail that has failed once, and one request that no worker has seen. */
async function queueMail(app: TestApp, [retried, untouched]: string[]) {
  await app.smtp.stop();
  bodyOf(await post(app.client(), 'passwordless-otp/request', { email: retried }));
  await app.mailTo('');
  await app.nest.get(OutboxWorker).onModuleDestroy();
  bodyOf(await post(app.client(), 'passwordless-otp/request', { email: untouched }));
}

/** Plain statements, without comments and psql's own commands, so that any client can restore it. */
function dump(url: string) {
  return execFileSync('pg_dump', ['--inserts', '--no-owner', '--no-privileges', url], { encoding: 'utf8' })
    .replace(/^(--|\\).*\n/gm, '')
    .replace(/\n{2,}/g, '\n');
}

const fixture = `test/upgrade/fixtures/${VERSION}`;
if (existsSync(`${fixture}.sql`)) {
  console.error(`${fixture}.sql exists. Raise the version or, if it has not been released, delete the file.`);
  process.exit(1);
}

const postgres = await startPostgres();
if (!postgres) throw new Error('This needs the PostgreSQL server programs.');
try {
  const app = await startApp({ DATABASE_URL: postgres.url });
  try {
    const [blocked, queued] = ['blocked@example.org', ['retried@example.org', 'untouched@example.org']];
    const users = await addUsers(app);
    await spendLimit(app, blocked);
    await app.nest.get(Sweep).run();
    await queueMail(app, queued);
    await app.nest.get(Observer).save();

    const held = { secret: BASE_ENVIRONMENT.SECRET, time: app.clock.now(), ...users, blocked, queued };
    writeFileSync(`${fixture}.sql`, dump(postgres.url));
    writeFileSync(`${fixture}.json`, `${JSON.stringify(held, null, 2)}\n`);
  } finally {
    await app.stop();
  }
} finally {
  postgres.stop();
}
