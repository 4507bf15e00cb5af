import { Sql } from '#database';
import { HOUR, MINUTE } from '#kernel';
import { Observer } from '#rate-limiting';
import { PASSWORD, post, statusOf, useAccounts } from '../support/accounts.js';
import { bodyOf } from '../support/deployment.js';
import { basic, inParallel, inSequence } from '../support/http-client.js';
import { per } from '../support/limits.js';
import { postForm } from '../support/oauth.js';
import { addPerson } from '../support/people.js';

const { app, addUser, browser, guess, invite, limit, logged, login, newAddress, signedIn } = useAccounts({
  LIMIT_MAGIC_LINK_CLIENT: '50/60',
});

const ask = (email = newAddress(), client = browser()) =>
  statusOf(post(client, 'magic-link/request', { email }));
const call = async (action: string, subject: object) =>
  (await app.admin()).post(`/api/admin/rate-limits/${action}`, subject);
const explain = async (subject: object) => bodyOf(await call('explain', subject));
const clear = async (subject: object) => bodyOf(await call('clear', subject)).cleared;
const counters = () => app.sql('SELECT * FROM modgud_auth_rate_limit ORDER BY subject, name');

async function bucketsOf(subject: object) {
  return (await explain(subject)).buckets
    .map(({ policy, dimension, used, limit, blocked }: any) =>
      [policy, dimension, `${used}/${limit}`, ...(blocked ? ['blocked'] : [])].join(' '),
    )
    .sort();
}

async function addApplication(slug: string, cells: object) {
  const { id } = await app.create('apps', { slug, domains: [`${slug}.test`] });
  const authRateLimits = { policies: { 'magic-link': cells } };
  bodyOf(await (await app.admin()).patch(`/api/admin/apps/${id}/settings`, { authRateLimits }));
  return { id, host: `${slug}.test` };
}

describe('a person', () => {
  it('has both windows of the second factor', async () => {
    const ann = await addPerson(app);
    // Both helpers number their addresses from 0.
    newAddress();
    await ann.enrolTotp();
    const stranger = await ann.halfway();
    await inSequence(5, () => post(stranger, 'mfa/login', { code: ann.wrongCode() }));
    expect(await bucketsOf({ target: ann.email })).toEqual([
      'second-factor target 5/20',
      'second-factor target 5/5 blocked',
    ]);
    expect(await clear({ target: ann.email })).toBe(2);
    expect(await statusOf(post(stranger, 'mfa/login', { code: ann.code() }))).toBe(200);
  });

  it('is explained alike by name, address and id, and that spends nothing', async () => {
    await limit({ 'magic-link': { target: per(1) }, login: { target: per(1, 15) } });
    const [ann, office] = [await addUser(), browser()];
    await guess(ann, 1, await signedIn(ann));
    await guess(ann, 1);
    await inSequence(2, () => ask(ann.email, office));
    await app.mailTo('');
    app.clock.advance(10 * MINUTE);

    const before = await counters();
    const answer = await explain({ target: ann.email });
    expect(answer).toMatchObject({
      user: { id: ann.id },
      buckets: [
        { policy: 'login', dimension: 'target', used: 1, limit: 1, blocked: true, retryAfterSeconds: 300 },
        { policy: 'magic-link', dimension: 'target', blocked: true, retryAfterSeconds: 3000 },
        { policy: 'login', dimension: 'device', used: 1, limit: 10, blocked: false, retryAfterSeconds: 0 },
      ],
      recentRefusals: [{ policy: 'magic-link', dimension: 'target', ipAddress: office.options.from }],
    });
    for (const target of [ann.userName, ann.id, ` ${ann.email.toUpperCase()}`, ann.id.toUpperCase()])
      expect(await explain({ target })).toEqual(answer);
    expect(await counters()).toEqual(before);

    app.clock.advance(50 * MINUTE);
    expect(await bucketsOf({ target: ann.id })).toEqual([]);
  });

  it('is freed of everything by one audited call, and nobody else is', async () => {
    await limit({ 'magic-link': { target: per(1) }, login: { target: per(1, 15), device: per(1, 15) } });
    const [ann, bob] = [await addUser(), await addUser()];
    const laptop = await signedIn(ann);
    for (const client of [laptop, browser()]) await guess(ann, 2, client);
    for (const { email } of [ann, ann, bob]) await ask(email);

    expect(await clear({ target: ann.userName })).toBe(3);
    const [event] = await logged({ eventType: 'admin.rate_limits.clear' });
    expect(event).toMatchObject({ userId: ann.id, count: 3, actor: expect.any(String) });
    expect(await bucketsOf({ target: ann.id })).toEqual([]);
    expect([await statusOf(login(ann)), await statusOf(login(ann, laptop))]).toEqual([200, 200]);
    expect([await ask(ann.email), await ask(bob.email)]).toEqual([200, 429]);
    expect(await logged({ eventType: 'admin.rate_limits.explain' })).toEqual([]);
  });

  it('has a pool under each policy that draws on it', async () => {
    const target = { ...per(2), pool: 'inbox' };
    await limit({ 'magic-link': { target }, 'native-otp': { target } });
    const email = newAddress();
    await inSequence(2, () => ask(email));
    expect((await explain({ target: email })).buckets).toMatchObject([
      { policy: 'magic-link', pool: 'inbox', used: 2, blocked: true },
      { policy: 'native-otp', pool: 'inbox', used: 2, blocked: true },
    ]);
    expect(await clear({ target: email })).toBe(1);
  });

  it("has the counter that aliases share, but not another alias's own", async () => {
    await limit({ 'magic-link': { target: { ...per(1), foldAliases: true } } });
    await ask('dot+other@example.org');
    await post(browser(), 'passwordless-otp/request', { email: 'dot@example.org' });
    const target = 'dot+work@example.org';
    expect(await ask(target)).toBe(429);

    expect(await bucketsOf({ target })).toEqual(['magic-link target 1/1 blocked']);
    expect((await explain({ target })).recentRefusals).toHaveLength(1);
    expect(await clear({ target })).toBe(1);
    expect(await bucketsOf({ target: 'dot@example.org' })).toEqual(['native-otp target 1/5']);
    expect(await ask(target)).toBe(200);
  });

  it("is beyond the reach of another realm's admin", async () => {
    const [{ host, mail }, target] = [await invite(), newAddress()];
    const other = browser({ host });
    bodyOf(await post(other, 'bootstrap-admin', { ...mail.parameters, password: PASSWORD }));
    await limit({ 'magic-link': { target: per(1) } });
    await inSequence(2, () => ask(target));
    const abroad = async (action: string) =>
      (await other.post(`/api/admin/rate-limits/${action}`, { target })).body;
    expect(await abroad('explain')).toEqual({ buckets: [], recentRefusals: [] });
    expect(await abroad('clear')).toEqual({ cleared: 0 });
    expect(await bucketsOf({ target })).toEqual(['magic-link target 1/1 blocked']);
  });
});

describe('other subjects', () => {
  it("an office is found from one person's refusal, and freed by clearing or by the allowlist", async () => {
    await limit({ 'magic-link': { source: { ...per(60), burst: 2 } } });
    const [office, target] = [browser(), newAddress()];
    await inSequence(2, () => ask(undefined, office));
    expect(await ask(target, office)).toBe(429);

    const { buckets, recentRefusals } = await explain({ target });
    expect([buckets, recentRefusals]).toMatchObject([[], [{ dimension: 'source', count: 1 }]]);
    const source = recentRefusals[0].ipAddress;
    expect((await explain({ source })).buckets).toMatchObject([
      { dimension: 'source', used: 2, limit: 2, blocked: true, retryAfterSeconds: 60 },
    ]);
    expect(await clear({ source: `::ffff:${source}` })).toBe(1);
    expect(await inSequence(3, () => ask(undefined, office))).toEqual([200, 200, 429]);

    await app.patchSettings({ authRateLimits: { sourceAllowlist: [source] } });
    expect(await bucketsOf({ source })).toEqual(['magic-link source 2/2']);
    expect(await ask(target, office)).toBe(200);
  });

  it('a public client has a bucket at each source, which shows under that source too', async () => {
    const clientId = 'spa';
    await app.create('oauth/clients', {
      clientId,
      clientType: 'public',
      redirectUris: ['https://spa.test/'],
    });
    await limit({ 'oauth-token': { publicClient: per(1), source: { enabled: false } } });
    const fields = { client_id: clientId, grant_type: 'refresh_token', refresh_token: 'unknown' };
    const [home, office] = [browser(), browser()];
    for (const client of [home, office, office]) await postForm(client, '/connect/token', fields);

    const [full, source] = ['oauth-token client 1/1 blocked', office.options.from];
    expect(await bucketsOf({ clientId })).toEqual([full, full]);
    expect(await explain({ source })).toMatchObject({
      buckets: [{ dimension: 'client', blocked: true, ruleFrom: 'realm' }],
      recentRefusals: [{ policy: 'oauth-token', dimension: 'client', ipAddress: source }],
    });
    expect((await explain({ source, clientId })).recentRefusals).toHaveLength(1);
    expect(await clear({ source })).toBe(1);
    expect(await bucketsOf({ clientId })).toEqual([full]);
    expect(await clear({ clientId })).toBe(1);
  });

  it('each bucket names the layer of its rule', async () => {
    await limit({ 'magic-link': { target: per(3) } });
    const shop = await addApplication('shop', { app: per(1) });
    const clientId = 'bff';
    const { clientSecret } = await app.create('oauth/clients', { clientId, clientType: 'confidential' });
    const [client, target] = [browser({ ...shop, headers: basic(clientId, clientSecret) }), newAddress()];
    await ask(target, client);

    const { buckets } = await explain({ target, clientId, appId: shop.id, source: client.options.from });
    expect(buckets.map((b: any) => `${b.policy} ${b.dimension} ${b.ruleFrom}`).sort()).toEqual([
      'client-secret client preset',
      'magic-link app application',
      'magic-link client environment',
      'magic-link source preset',
      'magic-link target realm',
    ]);
    expect(await bucketsOf({ appId: 'shop' })).toEqual(['magic-link app 1/1 blocked']);
    expect(await clear({ appId: shop.id })).toBe(1);
    expect(await ask(target, client)).toBe(200);
  });

  it("an application's stricter rule shows without being asked for", async () => {
    const [strict, target] = [await addApplication('strict', { target: per(1) }), newAddress()];
    await ask(target, browser(strict));
    expect((await explain({ target })).buckets).toMatchObject([
      { limit: 1, blocked: true, application: 'strict', ruleFrom: 'application' },
      { limit: 5, blocked: false, ruleFrom: 'preset' },
    ]);
  });

  it.each([
    [{}, 400],
    [{ source: 'the office' }, 400],
    [{ taget: 'ann' }, 400],
    [{ clientId: 'nobody' }, 404],
    [{ appId: 'nothing' }, 404],
  ])('%j is a %i', async (subject, status) => {
    for (const action of ['explain', 'clear']) expect(await statusOf(call(action, subject))).toBe(status);
  });
});

describe('refusals', () => {
  const events = async (ipAddress?: string) =>
    app.nest
      .get(Observer)
      .save()
      .then(() =>
        logged({ eventType: 'security.rate_limited', from: since, ...(ipAddress && { ipAddress }) }),
      );
  let since: string;
  beforeEach(() => void (since = app.clock.date().toISOString()));

  it('are counted, bounded, stored unreadably and kept an hour', async () => {
    await limit({ 'magic-link': { target: per(1) } });
    const [target, office] = [newAddress(), browser()];
    await inSequence(4, () => ask(target, office));
    const recent = async () => (await explain({ target })).recentRefusals;
    expect(await recent()).toMatchObject([{ count: 3, mode: 'enforce' }]);
    expect(JSON.stringify(await app.sql('SELECT * FROM rate_limit_refusal'))).not.toMatch(/127\.|@/);

    await inSequence(2, async () => {
      app.clock.advance(MINUTE);
      await inParallel(15, () => ask(target));
      await recent();
    });
    expect(await recent()).toHaveLength(20);
    expect(await app.sql('SELECT FROM rate_limit_refusal WHERE last_at >= $1', [since])).toHaveLength(20);
    app.clock.advance(HOUR - 1);
    expect(await recent()).toHaveLength(15);
    app.clock.advance(1);
    expect(await recent()).toEqual([]);
  });

  it('reach the auth log once for each source and window', async () => {
    await limit({ 'magic-link': { source: per(1, 10) } });
    const office = browser();
    await inSequence(4, () => ask(undefined, office));
    expect(await events(office.options.from)).toMatchObject([{ reasonCode: 'magic-link:source' }]);
    app.clock.advance(10 * MINUTE);
    await inSequence(3, () => ask(undefined, office));
    expect(await events(office.options.from)).toHaveLength(2);
  });

  it('reach it when they are silent or would-be', async () => {
    await limit({ 'native-otp': { sourceRegistration: per(1) }, 'magic-link': { source: per(1) } });
    const office = browser();
    await inSequence(3, () => post(office, 'passwordless-otp/request', { email: newAddress() }));
    await app.mailTo('');
    await app.patchSettings({ authRateLimits: { mode: 'LogOnly' } });
    expect(await inSequence(3, () => ask(undefined, office))).toEqual([200, 200, 200]);
    expect((await events(office.options.from)).map(({ reasonCode }) => reasonCode)).toEqual([
      'magic-link:source:log-only',
      'native-otp:sourceRegistration',
    ]);
    expect(await bucketsOf({ source: office.options.from })).toContain('magic-link source 1/1');
  });

  it('reach it at a bounded rate, and a flood at one mailbox does not hide an office', async () => {
    await limit({ 'magic-link': { target: per(1), source: per(1) } });
    const [target, office] = [newAddress(), browser()];
    await inParallel(40, () => ask(target));
    expect(await events()).toHaveLength(30);
    await inSequence(2, () => ask(undefined, office));
    expect(await events(office.options.from)).toHaveLength(1);
  });
});

it('explain and clear find counters and refusals by index', async () => {
  const [{ id }] = await app.sql(`SELECT id FROM realm WHERE slug = 'default'`);
  const subjects = `left(md5(n::text), 22) AS subject FROM generate_series(1, 10000) n`;
  await app.sql(
    `INSERT INTO modgud_auth_rate_limit (realm_id, subject, name, used, at_ms, idle_at_ms)
     SELECT $1, subject, 'login/target/fixed/15', 1, 0, 9e15 FROM (SELECT ${subjects}) filler`,
    [id],
  );
  await app.sql(
    `INSERT INTO rate_limit_refusal
     SELECT $1, subject, '', '', 1, now(), 'infinity' FROM (SELECT ${subjects}) filler`,
    [id],
  );
  await app.sql('ANALYZE modgud_auth_rate_limit, rate_limit_refusal');

  await app.nest.get(Observer).save();
  const spy = jest.spyOn(app.nest.get(Sql), 'rows');
  for (const action of ['explain', 'clear']) await call(action, { target: 'a+b@example.org', source: '::1' });
  const statements = spy.mock.calls.filter(([text]) => /auth_rate_limit|rate_limit_refusal/.test(text));
  spy.mockRestore();
  expect(statements.length).toBeGreaterThanOrEqual(3);
  for (const [text, parameters] of statements) {
    const plan = JSON.stringify(await app.sql(`EXPLAIN ${text}`, [...parameters!]));
    expect(plan).toMatch(/Index Cond: [^}]*subject/);
    expect(plan).not.toContain('Seq Scan');
  }
});
