import { randomUUID } from 'node:crypto';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import * as oidc from 'openid-client';
import { HOUR, MINUTE } from '#kernel';
import {
  authorization,
  DEVICE_GRANT,
  discover,
  follow,
  postForm,
  REDIRECT_URI,
  submit,
  tokensFor,
} from '../support/oauth.js';
import { addPerson, type Person, whoIs } from '../support/people.js';
import { useApp } from '../support/test-app.js';

const app = useApp({}, 'all');
let ann: Person;
beforeEach(async () => void (ann = await addPerson(app)));

async function addClient(fields: object = {}) {
  const clientId = randomUUID();
  const { clientSecret } = await app.create('oauth/clients', {
    clientId,
    clientType: 'public',
    redirectUris: [REDIRECT_URI],
    ...fields,
  });
  return {
    clientId,
    clientSecret,
    config: await discover(
      app.port,
      clientId,
      clientSecret ? oidc.ClientSecretPost(clientSecret) : oidc.None(),
    ),
  };
}
const withToken = (token: string) => app.client({ headers: { authorization: `Bearer ${token}` } });

it.each([{ prompt: 'login' }, { max_age: '30' }])(
  '%j is not met by holding an old cookie back',
  async (parameters) => {
    app.clock.advance(MINUTE);
    const browser = app.client();
    const { url } = await follow(browser, (await authorization((await addClient()).config, parameters)).url);
    browser.cookies.set('Modgud.Auth', ann.laptop.cookies.get('Modgud.Auth'));
    const again = await follow(browser, url.searchParams.get('returnUrl')!);
    expect(again.url.pathname).toBe('/login');

    await ann.login(browser);
    expect(
      (await follow(browser, again.url.searchParams.get('returnUrl')!)).url.searchParams.has('code'),
    ).toBe(true);
  },
);

it('a refresh cannot keep a scope that was taken from its client', async () => {
  const { clientId, config } = await addClient();
  const { refresh_token } = await tokensFor(ann.laptop, config);
  await (
    await app.admin()
  ).patch(`/api/admin/oauth/clients/${clientId}`, { scopes: ['openid', 'offline_access'] });
  await expect(oidc.refreshTokenGrant(config, refresh_token!)).rejects.toMatchObject({
    error: 'invalid_grant',
  });
});

it('a regenerated secret ends the tokens that the old one bought', async () => {
  const { clientId, config } = await addClient({
    clientType: 'confidential',
    allowedGrantTypes: ['client_credentials'],
    scopes: ['admin'],
  });
  const thief = withToken((await oidc.clientCredentialsGrant(config, { scope: 'admin' })).access_token);
  expect((await thief.get('/api/admin/apps')).status).toBe(200);
  await (await app.admin()).post(`/api/admin/oauth/clients/${clientId}/regenerate-secret`);
  expect((await thief.get('/api/admin/apps')).status).toBe(401);
});

it('a token that ends with its session ends when that expires', async () => {
  const { config } = await addClient({ accessTokenLifetimeSeconds: 24 * 3600 });
  const holder = withToken((await tokensFor(ann.laptop, config, { scope: 'openid' })).access_token);
  expect((await holder.get('/connect/userinfo')).status).toBe(200);
  app.clock.advance(12 * HOUR);
  expect((await holder.get('/connect/userinfo')).status).toBe(401);
});

it('the device page shows what is asked for, and its token cannot enrol a passkey', async () => {
  const { config } = await addClient({
    allowedGrantTypes: [DEVICE_GRANT, 'urn:cocoar:passkey'],
    scopes: ['openid', 'admin'],
  });
  const started = await oidc.initiateDeviceAuthorization(config, { scope: 'openid admin' });
  const input = await follow(ann.laptop, started.verification_uri);
  const confirmation = await submit(ann.laptop, input, 'Continue', { user_code: started.user_code });
  expect(confirmation.text).toContain('Administer this realm');
  await submit(ann.laptop, confirmation, 'Connect');
  const { access_token } = await oidc.genericGrantRequest(config, DEVICE_GRANT, {
    device_code: started.device_code,
  });
  expect((await withToken(access_token).post('/connect/passkey/enroll/begin', {})).status).toBe(403);
});

it('the device page tells a user who lacks a required role so, and not that the code is wrong', async () => {
  const { config } = await addClient({ allowedGrantTypes: [DEVICE_GRANT], requiredRoles: ['manager'] });
  const { user_code } = await oidc.initiateDeviceAuthorization(config, { scope: 'openid' });
  const input = await follow(ann.laptop, '/connect/verify');
  const confirmation = await submit(ann.laptop, input, 'Continue', { user_code });
  expect((await submit(ann.laptop, confirmation, 'Connect')).text).toContain(
    'has no access to this application',
  );
});

it('a stale device form is shown again, and then works', async () => {
  const { config } = await addClient({ allowedGrantTypes: [DEVICE_GRANT] });
  const { user_code } = await oidc.initiateDeviceAuthorization(config, { scope: 'openid' });
  const browser = app.client();
  expect((await app.client().get('/connect/verify/gone')).status).toBe(400);
  const stale = await postForm(browser, '/connect/verify', { user_code, xsrf: 'old' });
  expect(stale.status).toBe(400);
  expect((await submit(browser, stale, 'Continue', { user_code })).text).toContain(`>${user_code}<`);
});

it('parameters that are too long to store are refused', async () => {
  const { clientId, config } = await addClient();
  const { request, url } = await authorization(config, { state: 'x'.repeat(9000) });
  const pushed = await postForm(app.client(), '/connect/par', {
    ...request,
    client_id: clientId,
    response_type: 'code',
  });
  expect([pushed.status, pushed.body.error, (await follow(app.client(), url)).status]).toEqual([
    400,
    'invalid_request',
    400,
  ]);
});

it('an assertion may be signed by either of two keys without ids, and may not live for years', async () => {
  const pairs = [await generateKeyPair('ES256'), await generateKeyPair('ES256')];
  const keys = await Promise.all(pairs.map(({ publicKey }) => exportJWK(publicKey)));
  const { clientId } = await addClient({
    clientType: 'confidential',
    allowedGrantTypes: ['client_credentials'],
    jwks: { keys },
  });
  const statusWith = async (lifetime: string) => {
    const claims = { iss: clientId, sub: clientId, aud: `http://localhost:${app.port}`, jti: randomUUID() };
    const assertion = await new SignJWT(claims)
      .setProtectedHeader({ alg: 'ES256' })
      .setExpirationTime(lifetime)
      .sign(pairs[1].privateKey);
    const type = 'urn:ietf:params:oauth:client-assertion-type:jwt-bearer';
    const fields = {
      grant_type: 'client_credentials',
      client_assertion: assertion,
      client_assertion_type: type,
    };
    return (await postForm(app.client(), '/connect/token', fields)).status;
  };
  expect([await statusWith('1m'), await statusWith('90y')]).toEqual([200, 401]);
});

it('a self-registered client is no open redirect, but hears that consent was denied', async () => {
  await app.patchSettings({ dcr: { enabled: true } });
  const metadata = { redirect_uris: [REDIRECT_URI], token_endpoint_auth_method: 'none' };
  const config = await discover(
    app.port,
    (await app.client().post('/connect/register', metadata)).body.client_id,
  );
  for (const parameters of [{ response_type: 'nonsense' }, { prompt: 'none' }]) {
    const { url } = await follow(
      ann.laptop,
      (await authorization(config, { scope: 'openid', ...parameters })).url,
    );
    expect(url.pathname).toBe('/connect/authorize');
  }
  const consent = await follow(ann.laptop, (await authorization(config, { scope: 'openid' })).url);
  expect(consent.text).toContain('This application registered itself');
  expect((await submit(ann.laptop, consent, 'Deny')).url.searchParams.get('error')).toBe('access_denied');
});

it('a confirmed logout signs out under any spelling of its path', async () => {
  const [, xsrf] = /name="xsrf" value="(\w+)"/.exec((await follow(ann.laptop, '/connect/logout')).text)!;
  await postForm(ann.laptop, '/connect/logout/confirm/', { xsrf, logout: 'yes' });
  expect(await whoIs(ann.laptop)).toBeUndefined();
});

it("a forwarder can report its user's address while enrolling a passkey", async () => {
  const { clientId, clientSecret } = await addClient({
    clientType: 'confidential',
    capabilities: ['cap:trusted-forwarder'],
    allowedGrantTypes: ['urn:cocoar:otp', 'urn:cocoar:passkey'],
  });
  const [credentials, forwarded] = [
    { client_id: clientId, client_secret: clientSecret },
    { 'modgud-forwarded-for': '203.0.113.9' },
  ];
  const { code } = await ann.mailFrom('native/otp/request');
  const grant = { ...credentials, grant_type: 'urn:cocoar:otp', username: ann.email, otp_code: code };
  const bff = withToken((await postForm(app.client(), '/connect/token', grant, forwarded)).body.access_token);
  const begin = async (body: object) =>
    (await bff.post('/connect/passkey/enroll/begin', body, forwarded)).status;
  expect([await begin(credentials), await begin({})]).toEqual([200, 400]);
});
