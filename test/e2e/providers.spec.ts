import type { RequestListener } from 'node:http';
import { MINUTE } from '#kernel';
import { inParallel, tally } from '../support/http-client.js';
import { freePort } from '../support/network.js';
import { addPerson, post, whoIs } from '../support/people.js';
import { useApp } from '../support/test-app.js';
import { pathOf, type UpstreamClaims, useUpstream } from '../support/upstream.js';

const app = useApp({}, 'all');
const upstream = useUpstream(app);
let serial = 0;

const NOT_ALLOWED = { status: 403, body: { error: 'ExternalLogin.NotAllowed' } };
const INVALID_STATE = { status: 400, body: { error: 'ExternalLogin.InvalidState' } };
const REFUSED = { status: 400, body: { error: 'ExternalLogin.Refused' } };
const UNAVAILABLE = { status: 424, body: { error: 'ExternalLogin.ProviderUnavailable' } };

const newcomer = (domain = 'example.org') => ({
  sub: `new${++serial}`,
  email: `new${serial}@${domain}`,
  email_verified: true,
});
const addProvider = (fields: object = {}) =>
  app.create('login-providers', { ...upstream.settings, slug: `idp-${serial++}`, ...fields });
const start = (slug: string, headers?: object) =>
  app.client().get(`/api/account/external-login/${slug}/start`, headers);
const accountsOf = (email: string) => app.sql('SELECT FROM account WHERE email = $1', [email]);

async function signedInAs(claims: UpstreamClaims, slug?: string) {
  const browser = app.client();
  await upstream.signIn(browser, claims, slug);
  return whoIs(browser);
}

describe('the exchange with a provider', () => {
  it('sends a fresh state, nonce and PKCE challenge each time', async () => {
    const urls = await inParallel(2, () => upstream.leave(app.client()));
    const values = urls.flatMap((url) =>
      ['state', 'nonce', 'code_challenge'].map((name) => url.searchParams.get(name)),
    );
    expect(new Set(values.filter((value) => value?.length >= 32)).size).toBe(6);
    expect(urls[0].searchParams.get('code_challenge_method')).toBe('S256');
  });

  it.each([
    ['nonce', UNAVAILABLE],
    ['code_challenge', REFUSED],
    ['state', INVALID_STATE],
  ])('refuses an answer made for another %s', async (name, refusal) => {
    const browser = app.client();
    const url = await upstream.leave(browser);
    url.searchParams.set(name, 'x'.repeat(43));
    expect(await browser.get(pathOf(await upstream.authorize(url, newcomer())))).toMatchObject(refusal);
    expect(await whoIs(browser)).toBeUndefined();
  });

  it('is finished only by the browser that began it, and once from 20 at once', async () => {
    const [browser, other] = [app.client(), app.client()];
    const callback = pathOf(await upstream.authorize(await upstream.leave(browser), newcomer()));
    await upstream.leave(other);
    const forged = app.client({ headers: { cookie: 'Modgud.External=a.b' } });
    const abroad = browser.with({ host: (await app.addRealm('abroad')).host });
    for (const stranger of [app.client(), other, forged, abroad])
      expect(await stranger.get(callback)).toMatchObject(INVALID_STATE);
    expect(tally(await inParallel(20, () => browser.get(callback)))).toEqual({ 302: 1, 400: 19 });
  });

  it('expires after 15 minutes', async () => {
    const browser = app.client();
    const callback = await upstream.authorize(await upstream.leave(browser), newcomer());
    app.clock.advance(15 * MINUTE);
    expect(await browser.get(pathOf(callback))).toMatchObject(INVALID_STATE);
  });

  it('returns to a local path only', async () => {
    expect(
      (await upstream.signIn(app.client(), newcomer(), 'corp', '?returnUrl=/next')).headers.location,
    ).toBe('/next');
    expect(
      (await app.client().get('/api/account/external-login/corp/start?returnUrl=//elsewhere.example')).status,
    ).toBe(400);
  });

  it('answers 404 for an unknown provider', async () => {
    expect(tally(await Promise.all(['nobody', '%00', 'x'.repeat(300)].map((slug) => start(slug))))).toEqual({
      404: 3,
    });
  });

  it('shows a browser that starts too often a page with the wait', async () => {
    await app.patchSettings({
      authRateLimits: { policies: { 'provider-start': { source: { permitLimit: 1, windowMinutes: 5 } } } },
    });
    const browser = app.client({
      from: '127.0.0.8',
      headers: { accept: 'text/html', 'sec-fetch-mode': 'navigate' },
    });
    await upstream.leave(browser);
    const { status, headers, text } = await browser.get('/api/account/external-login/corp/start');
    await app.patchSettings({ authRateLimits: null });
    expect([status, headers['content-type']]).toEqual([429, 'text/html; charset=utf-8']);
    expect(Number(headers['retry-after'])).toBeGreaterThan(0);
    expect(text).toMatch(/\d+ (minute|second)/);
  });
});

describe("a provider's user", () => {
  afterEach(() => app.patchSettings({ selfRegistration: null }));

  it('gets an account, and is known by subject from then on', async () => {
    const [browser, claims] = [app.client(), newcomer()];
    await upstream.signIn(browser, { ...claims, given_name: 'Nia', family_name: { odd: true } });
    expect((await browser.get('/api/account/me')).body).toMatchObject({
      email: claims.email,
      firstName: 'Nia',
    });
    expect(await signedInAs({ ...claims, email: (await addPerson(app)).email })).toBe(claims.email);
  });

  it('is linked to the account with the same verified address, until that is locked', async () => {
    const ann = await addPerson(app);
    expect(await signedInAs({ ...ann.claims, email: ann.email.toUpperCase() })).toBe(ann.email);
    await ann.lock();
    expect(await upstream.signIn(app.client(), ann.claims)).toMatchObject(NOT_ALLOWED);
  });

  it.each([false, 'false', undefined, 1])(
    'neither takes over nor creates an account when email_verified is %p',
    async (email_verified) => {
      const fresh = newcomer();
      for (const claims of [(await addPerson(app)).claims, fresh]) {
        expect(await upstream.signIn(app.client(), { ...claims, email_verified })).toMatchObject(NOT_ALLOWED);
      }
      expect(await accountsOf(fresh.email)).toEqual([]);
    },
  );

  it('is not linked to an account whose own address is unverified', async () => {
    const { claims } = await addPerson(app, { emailVerified: false });
    expect(await upstream.signIn(app.client(), claims)).toMatchObject(NOT_ALLOWED);
  });

  it("does not inherit the link of another provider's subject", async () => {
    const claims = newcomer();
    await signedInAs(claims);
    expect(
      await upstream.signIn(app.client(), { sub: claims.sub }, (await addProvider()).slug),
    ).toMatchObject(NOT_ALLOWED);
  });

  it.each([
    { email: 7 },
    { email: 'a\0@example.org' },
    { email: undefined },
    { sub: 'a\0' },
    { sub: 's'.repeat(3000) },
  ])('is refused with unusable claims (%#)', async (claims) => {
    expect(await upstream.signIn(app.client(), { ...newcomer(), ...claims } as UpstreamClaims)).toMatchObject(
      NOT_ALLOWED,
    );
  });

  it('gets no account without autoCreateUsers or selfRegistration, while existing users sign in', async () => {
    const [ann, { slug }] = [await addPerson(app), await addProvider()];
    expect(await upstream.signIn(app.client(), newcomer(), slug)).toMatchObject(NOT_ALLOWED);
    await app.patchSettings({ selfRegistration: { enabled: false } });
    expect(await upstream.signIn(app.client(), newcomer())).toMatchObject(NOT_ALLOWED);
    expect([await signedInAs(ann.claims), await signedInAs(ann.claims, slug)]).toEqual([
      ann.email,
      ann.email,
    ]);
  });

  it('gets an account only in the allowed domains', async () => {
    await app.patchSettings({ selfRegistration: { allowedDomains: ['corp.example'] } });
    expect(await upstream.signIn(app.client(), newcomer('notcorp.example'))).toMatchObject(NOT_ALLOWED);
    expect(await signedInAs(newcomer('corp.example'))).toMatch(/@corp\.example$/);
  });
});

describe('a provider in trouble', () => {
  const answering =
    (status: number, body: string, type = 'application/json'): RequestListener =>
    (_, response) =>
      response.writeHead(status, { 'content-type': type }).end(body);
  const FAULTS: Record<string, RequestListener> = {
    'hangs up': (request) => request.socket.destroy(),
    fails: answering(500, 'Oops', 'text/plain'),
    'sends a page': answering(200, '<html>', 'text/html'),
    'sends broken JSON': answering(200, '{"a":'),
    'sends null': answering(200, 'null'),
    'sends the wrong fields': answering(
      200,
      '{"issuer":"x","access_token":"a","token_type":"bearer","id_token":"a.b.c","keys":[],"sub":"x"}',
    ),
  };
  const PATHS = ['/.well-known/openid-configuration', '/token', '/jwks', '/me'];

  async function attempt(slug: string, path: string) {
    return path === PATHS[0] ? start(slug) : upstream.signIn(app.client(), newcomer(), slug);
  }

  it.each(Object.keys(FAULTS))(
    'gives a clear error wherever it %s, and works once it has recovered',
    async (fault) => {
      for (const path of PATHS) {
        const { slug } = await addProvider({ autoCreateUsers: true });
        upstream.faults = { [path]: FAULTS[fault] };
        expect({ path, ...(await attempt(slug, path)) }).toMatchObject({ path, ...UNAVAILABLE });
        upstream.faults = {};
        const claims = newcomer();
        expect({ path, user: await signedInAs(claims, slug) }).toEqual({ path, user: claims.email });
      }
    },
  );

  it('is given up on when it is down', async () => {
    const { slug } = await addProvider({ issuer: `http://127.0.0.1:${await freePort()}` });
    expect(await start(slug)).toMatchObject(UNAVAILABLE);
    expect((await start(slug, { accept: 'text/html' })).text).toMatch(/<p>.* cannot be reached/);
  });

  it('is given up on when it never answers, or never finishes', async () => {
    const [{ slug }] = [await addProvider(), await upstream.leave(app.client())];
    upstream.faults = {
      [PATHS[0]]: () => {},
      '/token': (_, response) => response.writeHead(200, { 'content-type': 'application/json' }).write('{'),
    };
    expect(await Promise.all([start(slug), attempt('corp', '/token')])).toMatchObject([
      UNAVAILABLE,
      UNAVAILABLE,
    ]);
  });

  it('may refuse the user, who can then try again', async () => {
    const [browser, claims] = [app.client(), newcomer()];
    expect(await upstream.signIn(browser)).toMatchObject(REFUSED);
    await upstream.signIn(browser, claims);
    expect(await whoIs(browser)).toBe(claims.email);
  });
});

describe("the admin's login providers", () => {
  const PATH = '/api/admin/login-providers';

  it('keep the secret encrypted, and never show or log it', async () => {
    const [admin, clientSecret] = [await app.admin(), 'never-to-be-seen'];
    const created = await addProvider({ clientSecret });
    const path = `${PATH}/${created.id}`;
    const answers = [
      await admin.patch(path, { clientSecret }),
      await admin.get(path),
      await admin.get(`${PATH}?search=${created.slug}`),
      await admin.get('/api/admin/auth-log'),
    ];
    expect(tally(answers)).toEqual({ 200: 4 });
    expect(answers[2].body.items).toEqual([created]);
    expect(created).not.toHaveProperty('clientSecret');
    expect(
      JSON.stringify([answers, app.logs(), await app.sql('SELECT * FROM login_provider')]),
    ).not.toContain(clientSecret);
  });

  it('take effect at once when changed or deleted', async () => {
    const [admin, { claims, email }] = [await app.admin(), await addPerson(app)];
    const { slug } = await addProvider({ clientSecret: 'wrong', displayName: 'Second' });
    expect((await app.client().get('/api/account/external-logins')).body).toContainEqual({
      slug,
      displayName: 'Second',
    });
    expect(await signedInAs(claims, slug)).toBeUndefined();
    await admin.patch(`${PATH}/${slug}`, { clientSecret: upstream.settings.clientSecret });
    expect(await signedInAs(claims, slug)).toBe(email);
    expect((await admin.delete(`${PATH}/${slug}`)).status).toBe(204);
    expect((await start(slug)).status).toBe(404);
  });

  it.each([
    [{ slug: 'corp' }, 409],
    [{ issuer: 'http://idp.example' }, 400],
    [{ issuer: 'https://user:pass@idp.example' }, 400],
    [{ issuer: 'https://idp.example?a' }, 400],
    [{ clientSecret: '' }, 400],
    [{ scopes: 'openid' }, 400],
  ])('refuse %j', async (fields, status) => {
    expect(
      (await (await app.admin()).post(PATH, { ...upstream.settings, slug: 'unused', ...fields })).status,
    ).toBe(status);
  });

  it('belong to one realm, and to its admins', async () => {
    const [{ id }, email] = [await addProvider(), 'first@acme.example'];
    await app.create('realms', { slug: 'acme', domains: ['acme.test'], initialAdmin: { email } });
    const other = app.client({ host: 'acme.test' });
    await post(other, 'bootstrap-admin', {
      ...(await app.mailTo(email))[0].parameters,
      password: 'correct horse',
    });
    expect((await other.get(PATH)).body.items).toEqual([]);
    const path = `${PATH}/${id}`;
    const answers = [
      other.get(path),
      other.patch(path, { clientId: 'x' }),
      other.delete(path),
      other.get('/api/account/external-login/corp/start'),
    ];
    expect(tally(await Promise.all(answers))).toEqual({ 404: 4 });
    expect((await other.post(PATH, { ...upstream.settings, slug: 'corp' })).status).toBe(201);
    expect((await (await addPerson(app)).laptop.get(PATH)).status).toBe(403);
  });
});
