import { randomUUID } from 'node:crypto';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import { ClientDirectory } from '#clients';
import { MINUTE, SECOND } from '#kernel';
import { Evaluator } from '#rate-limiting';
import { basic, inParallel, inSequence, tally } from '../support/http-client.js';
import { per, statuses } from '../support/limits.js';
import { addRawClient, DEVICE_GRANT, ending, follow, FORM, postForm, verdict } from '../support/oauth.js';
import { addPerson } from '../support/people.js';
import { useApp } from '../support/test-app.js';
import { pathOf, useUpstream } from '../support/upstream.js';

const app = useApp({}, 'all');
const upstream = useUpstream(app);
const SERVICE = { allowedGrantTypes: ['client_credentials'] };
const OWN_TOKEN = { grant_type: 'client_credentials' };
const keys = await generateKeyPair('ES256');
const jwks = { keys: [await exportJWK(keys.publicKey)] };

const elsewhere = () => app.client({ from: '127.0.0.2' });
const limit = (policies: object, rest = {}) => app.patchSettings({ authRateLimits: { policies, ...rest } });
const counters = () => app.sql('SELECT name FROM modgud_auth_rate_limit');

/** The policies that were asked, in order. */
async function spentBy(action: () => Promise<unknown>) {
  const decide = jest.spyOn(app.nest.get(Evaluator), 'decide').mockClear();
  await action();
  return decide.mock.calls.map(([, policy]) => policy);
}

async function assertion(clientId: string, key = keys.privateKey, claims = {}) {
  const jwt = new SignJWT({
    iss: clientId,
    sub: clientId,
    aud: `http://localhost:${app.port}`,
    jti: randomUUID(),
    ...claims,
  });
  return {
    client_assertion_type: 'urn:ietf:params:oauth:client-assertion-type:jwt-bearer',
    client_assertion: await jwt.setProtectedHeader({ alg: 'ES256' }).setExpirationTime('1m').sign(key),
  };
}

beforeEach(async () => {
  app.clock.advance(2 * MINUTE);
  await app.patchSettings({ authRateLimits: null });
  await app.sql('DELETE FROM modgud_auth_rate_limit');
});
afterEach(() => void jest.restoreAllMocks());

describe('where budgets are spent', () => {
  it.each([
    ['token', OWN_TOKEN, 'oauth-token'],
    ['token', { grant_type: DEVICE_GRANT, device_code: 'x' }, 'device-poll'],
    ['introspect', { token: 'x' }, 'oauth-introspect'],
    ['revoke', { token: 'x' }, 'oauth-revoke'],
    ['device', {}, 'device-authorization'],
    ['par', {}, 'oauth-authorize'],
  ])('%s %j spends client-secret and then %s', async (route, form, policy) => {
    const client = await addRawClient(app, {
      allowedGrantTypes: ['client_credentials', 'authorization_code', DEVICE_GRANT],
    });
    await limit({ [policy]: policy === 'oauth-introspect' ? { client: per(1, 1) } : { source: per(1, 1) } });
    expect(await spentBy(() => client.call(route, form))).toEqual(['client-secret', policy]);
    const refused = await client.call(route, form);
    expect(refused).toMatchObject({ status: 429, body: { error: 'rate_limited', policy } });
    expect(refused.headers['retry-after']).toBe(String(refused.body.retryAfterSeconds));

    const wrong = { ...form, client_id: client.clientId, client_secret: 'wrong' };
    expect(await spentBy(() => postForm(app.client(), `/connect/${route}`, wrong))).toEqual([
      'client-secret',
    ]);
  });

  it('typing a user code spends device-verify', async () => {
    await limit({ 'device-verify': { source: per(1, 1) } });
    expect((await app.client().get('/connect/verify')).status).toBe(200);
    expect((await postForm(app.client(), '/connect/verify', { user_code: 'x' })).body.policy).toBe(
      'device-verify',
    );
  });

  it('a hosted sign-in through a provider spends one unit from each of four', async () => {
    const [client, browser] = [await addRawClient(app), app.client()];
    const spent = await spentBy(async () => {
      const login = await client.authorize(browser);
      const person = { sub: 'guest', email: 'guest@example.org', email_verified: true };
      const back = await upstream.authorize(await upstream.leave(browser, 'corp', login.url.search), person);
      expect(ending(await follow(browser, pathOf(back)))).toBe('code');
    });
    expect(spent).toEqual(['oauth-authorize', 'provider-start', 'provider-callback', 'oauth-continue']);
  });

  it('a refused oauth-continue can be retried, and the sign-in completes', async () => {
    const [client, ann, browser] = [await addRawClient(app), await addPerson(app), app.client()];
    await limit({ 'oauth-continue': { source: per(1, 1) } });
    const next = (await client.authorize(browser)).url.searchParams.get('returnUrl')!;
    await ann.login(browser);
    await app.client().get('/connect/authorize/unknown');
    expect((await browser.get(next)).body).toMatchObject({ policy: 'oauth-continue' });
    app.clock.advance(MINUTE);
    expect(verdict(await client.redeem(await follow(browser, next)))).toBe('200');
  });

  it('an unknown client or realm creates no counter', async () => {
    const client = await addRawClient(app, SERVICE);
    for (const route of ['token', 'par', 'device', 'introspect', 'revoke']) {
      for (const proof of [{}, { client_secret: 'x' }, await assertion('nobody')]) {
        const answer = await postForm(app.client(), `/connect/${route}`, {
          ...OWN_TOKEN,
          client_id: 'nobody',
          ...proof,
        });
        expect(verdict(answer)).toBe('401 invalid_client');
      }
      expect((await client.call(route, OWN_TOKEN, app.client({ host: 'nowhere.test' }))).status).toBe(404);
    }
    expect(verdict(await app.client().get(client.path({ client_id: 'nobody' })))).toBe('401 invalid_client');
    expect(await counters()).toEqual([]);
  });
});

describe('client-secret', () => {
  it('once spent, refuses a right and a wrong secret alike without comparing, but only at that address', async () => {
    const client = await addRawClient(app, SERVICE);
    const guess = () => postForm(app.client(), '/connect/token', OWN_TOKEN, basic(client.clientId, 'wrong'));
    await limit({ 'client-secret': { client: per(2, 1) } });
    const compare = jest.spyOn(app.nest.get(ClientDirectory), 'secretMatches');
    expect(statuses(await inSequence(2, guess))).toEqual([401, 401]);
    expect(compare).toHaveBeenCalledTimes(2);

    const [right, wrong] = [await client.ownToken(), await guess()];
    expect(right).toMatchObject({ status: 429, body: { policy: 'client-secret' } });
    expect([wrong.status, wrong.text, wrong.headers['retry-after']]).toEqual([
      429,
      right.text,
      right.headers['retry-after'],
    ]);
    expect(compare).toHaveBeenCalledTimes(2);
    expect(verdict(await client.ownToken({}, elsewhere()))).toBe('200');
  });

  it('is counted by the remote address, whatever is forwarded', async () => {
    const client = await addRawClient(app, { ...SERVICE, capabilities: ['cap:trusted-forwarder'] });
    await limit({ 'client-secret': { client: per(1, 1) } });
    const ask = (n: number) =>
      client.ownToken({}, app.client({ headers: { 'modgud-forwarded-for': `203.0.113.${n}` } }));
    expect(statuses(await inSequence(2, ask))).toEqual([200, 429]);
  });
});

describe('a public client', () => {
  it.each([
    [true, '200'],
    [false, '429 rate_limited'],
  ])('with publicClientsBySource %s, another address gets %s', async (publicClientsBySource, expected) => {
    const client = await addRawClient(app, { clientType: 'public' });
    await limit({ 'oauth-revoke': { client: per(1, 1) } }, { publicClientsBySource });
    const revoke = (caller = app.client()) => client.call('revoke', { token: 'x' }, caller);
    expect([(await revoke()).status, (await revoke()).body.dimension]).toEqual([200, 'client']);
    expect(verdict(await revoke(elsewhere()))).toBe(expected);
  });

  it('takes the cell publicClient, and a confidential one does not', async () => {
    await limit({ 'oauth-revoke': { client: per(2, 1), publicClient: per(1, 1) } });
    const revokes = async (clientType: string) => {
      const client = await addRawClient(app, { clientType });
      return statuses(await inSequence(3, () => client.call('revoke', { token: 'x' })));
    };
    expect(await revokes('public')).toEqual([200, 429, 429]);
    expect(await revokes('confidential')).toEqual([200, 200, 429]);
  });
});

describe('slow_down', () => {
  it('is the whole body of a 429 in that style, on /connect and provider routes only', async () => {
    const client = await addRawClient(app, SERVICE);
    const one = { source: per(1, 1) };
    await limit(
      { 'oauth-token': one, 'provider-start': one, 'magic-link': one },
      { protocolErrorStyle: 'slow_down' },
    );
    const second = async (ask: () => Promise<any>) => (await inSequence(2, ask))[1];
    for (const ask of [
      () => client.ownToken(),
      () => app.client().get('/api/account/external-login/corp/start'),
    ]) {
      const { status, body, headers } = await second(ask);
      expect([status, body, Number(headers['retry-after']) > 0]).toEqual([429, { error: 'slow_down' }, true]);
    }
    const link = await second(() =>
      app.client().post('/api/account/magic-link/request', { email: 'a@example.org' }),
    );
    expect(verdict(link)).toBe('429 rate_limited');
  });

  it('is what a device is told that polls too fast', async () => {
    const client = await addRawClient(app, { clientType: 'public', allowedGrantTypes: [DEVICE_GRANT] });
    const { device_code } = (await client.call('device', { scope: 'openid' })).body;
    const poll = async () => verdict(await client.call('token', { grant_type: DEVICE_GRANT, device_code }));
    expect(await inSequence(2, poll)).toEqual(['400 authorization_pending', '400 slow_down']);
    app.clock.advance(5 * SECOND);
    expect(await poll()).toBe('400 authorization_pending');
    app.clock.advance(11 * MINUTE);
    // oidc-provider reads the system's clock.
    jest.spyOn(Date, 'now').mockReturnValue(Date.now() + 11 * MINUTE);
    expect(await poll()).toBe('400 expired_token');
  });
});

describe.each(['client_secret_basic', 'client_secret_post', 'private_key_jwt'])('by %s', (method) => {
  async function addCaller(capabilities = ['cap:trusted-forwarder']) {
    const allowedGrantTypes = ['client_credentials', 'authorization_code', 'refresh_token', DEVICE_GRANT];
    const { clientId, clientSecret } = await addRawClient(app, { allowedGrantTypes, capabilities, jwks });
    return async (route: string, form: object, address?: string, isRight = true) => {
      const secret = isRight ? clientSecret : 'wrong';
      const key = isRight ? keys.privateKey : (await generateKeyPair('ES256')).privateKey;
      const proof = {
        client_secret_post: { client_id: clientId, client_secret: secret },
        private_key_jwt: await assertion(clientId, key),
      }[method];
      const headers = {
        ...(!proof && basic(clientId, secret)),
        ...(address && { 'modgud-forwarded-for': address }),
      };
      return verdict(await postForm(app.client(), `/connect/${route}`, { ...form, ...proof }, headers));
    };
  }

  it('a forwarder moves the source', async () => {
    const call = await addCaller();
    await limit({ 'oauth-token': { source: per(1, 1) } });
    const addresses = ['203.0.113.1', '203.0.113.1', '203.0.113.2', undefined, undefined];
    expect(await inSequence(5, (n: number) => call('token', OWN_TOKEN, addresses[n]))).toEqual([
      '200',
      '429 rate_limited',
      '200',
      '200',
      '429 rate_limited',
    ]);
  });

  it('a forwarder must name the user, unless none need be present', async () => {
    const call = await addCaller();
    const REQUIRED = '400 Auth.ForwardedAddressRequired';
    expect(await call('token', { grant_type: 'authorization_code', code: 'x' })).toBe(REQUIRED);
    expect(await call('device', {})).toBe(REQUIRED);
    expect(await call('par', OWN_TOKEN)).toBe(REQUIRED);
    expect(await call('token', OWN_TOKEN, '203.0.113.1:80')).toBe(REQUIRED);
    expect(await counters()).toEqual([{ name: expect.stringMatching(/^client-secret\//) }]);

    expect(await call('device', {}, '203.0.113.1')).toBe('200');
    expect(await call('token', { grant_type: 'refresh_token', refresh_token: 'x' })).toBe(
      '400 invalid_grant',
    );
    expect(await call('introspect', { token: 'x' })).toBe('200');
    expect(await call('revoke', { token: 'x' })).toBe('200');
  });

  it('wrong credentials are a 401 before any forwarder check', async () => {
    const [forwarder, plain] = [await addCaller(), await addCaller([])];
    expect(await plain('token', OWN_TOKEN, '203.0.113.1')).toBe('400 Auth.ForwarderNotTrusted');
    expect(await plain('token', OWN_TOKEN, '203.0.113.1', false)).toBe('401 invalid_client');
    expect(await forwarder('device', {}, undefined, false)).toBe('401 invalid_client');
  });
});

describe('a client assertion', () => {
  it("is good once, and its replay spends none of the client's other budgets", async () => {
    const { clientId } = await addRawClient(app, { ...SERVICE, jwks });
    const form = { ...OWN_TOKEN, ...(await assertion(clientId)) };
    const send = () => postForm(app.client(), '/connect/token', form);
    expect(tally(await inParallel(10, send))).toEqual({ 200: 1, 401: 9 });
    expect(await spentBy(async () => expect((await send()).status).toBe(401))).toEqual(['client-secret']);
  });

  it("cannot be replayed to spend the client's budget after a request that was refused", async () => {
    const { clientId } = await addRawClient(app, { ...SERVICE, jwks });
    const form = { ...OWN_TOKEN, scope: 'admin', ...(await assertion(clientId)) };
    const send = async () => verdict(await postForm(app.client(), '/connect/token', form));
    expect(await inSequence(2, send)).toEqual(['400 invalid_scope', '401 invalid_client']);
  });

  it.each([{ aud: 'https://other.example.org' }, { iss: 'other' }, { jti: undefined }])(
    'with %p is refused',
    async (claims) => {
      const { clientId } = await addRawClient(app, { ...SERVICE, jwks });
      const form = { ...OWN_TOKEN, ...(await assertion(clientId, undefined, claims)) };
      expect(verdict(await postForm(app.client(), '/connect/token', form))).toBe('401 invalid_client');
    },
  );
});

it('no shape of request gets a token past a spent budget', async () => {
  const client = await addRawClient(app, { allowedGrantTypes: ['client_credentials', DEVICE_GRANT] });
  await limit({ 'oauth-token': { client: per(1) } });
  expect(verdict(await client.ownToken())).toBe('200');

  const caller = app.client({ headers: client.credentials });
  const [own, device] = ['grant_type=client_credentials', `grant_type=${DEVICE_GRANT}`];
  for (const [body, expected] of [
    [`${device}&${own}`, '400 invalid_request'],
    [`${own}&${device}`, '400 invalid_request'],
    [`${own}&client_id=other&client_id=${client.clientId}`, '400 invalid_request'],
    ['grant_type[]=client_credentials', '429 rate_limited'],
    [`${own}&grant_type[0]=${DEVICE_GRANT}`, '429 rate_limited'],
  ]) {
    expect([body, verdict(await caller.post('/connect/token', body, FORM))]).toEqual([body, expected]);
  }
  for (const path of [`/connect/token?${device}`, '/connect/token/', '/connect/TOKEN'])
    expect(verdict(await caller.post(path, own, FORM))).toBe('429 rate_limited');
  for (const grant_type of ['client_credentials', ['client_credentials']])
    expect(verdict(await caller.post('/connect/token', { grant_type }))).toBe('400 invalid_request');
  expect(verdict(await app.client().get(`${client.path()}&client_id=other`))).toBe('400 invalid_request');
});
