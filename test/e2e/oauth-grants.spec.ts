import { createRemoteJWKSet, exportJWK, generateKeyPair, jwtVerify } from 'jose';
import * as oidc from 'openid-client';
import {
  authorization,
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
const API = 'https://api.example.org';
const DEVICE_GRANT = 'urn:ietf:params:oauth:grant-type:device_code';
let ann: Person;
let serial = 0;

async function addClient(fields: object = {}) {
  const clientId = `client${serial++}`;
  const { clientSecret } = await app.create('oauth/clients', {
    clientId,
    clientType: 'confidential',
    redirectUris: [REDIRECT_URI],
    ...fields,
  });
  return discover(app.port, clientId, clientSecret ? oidc.ClientSecretBasic(clientSecret) : oidc.None());
}

const verify = async (config: oidc.Configuration, jwt: string) =>
  jwtVerify(jwt, createRemoteJWKSet(new URL(config.serverMetadata().jwks_uri!)), {
    audience: API,
    typ: 'at+jwt',
  });

beforeAll(() => app.create('apis', { audience: API, scopes: ['orders:read', 'orders:write'] }));
beforeEach(async () => void (ann = await addPerson(app, { firstName: 'Ann', roles: ['staff'] })));

describe('openid-client', () => {
  it('signs a user in by code, reads userinfo, refreshes, introspects and revokes', async () => {
    const config = await addClient();
    const tokens = await tokensFor(ann.laptop, config);
    expect(tokens.claims()).toMatchObject({ sub: ann.id, email: ann.email, given_name: 'Ann', amr: ['pwd'] });
    expect(await oidc.fetchUserInfo(config, tokens.access_token, ann.id)).toMatchObject({
      email_verified: true,
    });

    const refreshed = await oidc.refreshTokenGrant(config, tokens.refresh_token!);
    expect(refreshed.refresh_token).not.toBe(tokens.refresh_token);
    expect(await oidc.tokenIntrospection(config, refreshed.access_token)).toMatchObject({
      active: true,
      sub: ann.id,
    });
    await oidc.tokenRevocation(config, refreshed.refresh_token!);
    expect(await oidc.tokenIntrospection(config, refreshed.access_token)).toEqual({ active: false });
  });

  it('goes through the sign-in and consent pages with a pushed request', async () => {
    const config = await addClient({ requireConsent: true });
    const { request, redeem } = await authorization(config);
    const browser = app.client();
    const login = await follow(browser, await oidc.buildAuthorizationUrlWithPAR(config, request));
    expect(login.url.pathname).toBe('/login');

    await ann.login(browser);
    const consent = await follow(browser, login.url.searchParams.get('returnUrl')!);
    expect((await redeem((await submit(browser, consent, 'Allow')).url)).refresh_token).toBeDefined();
    expect((await tokensFor(browser, config)).claims()!.sub).toBe(ann.id);
  });

  it('gets a JWT only when the token request names the resource', async () => {
    const config = await addClient({ resources: [API], scopes: ['openid', 'offline_access', 'orders:read'] });
    const tokens = await tokensFor(ann.laptop, config, { scope: 'openid offline_access orders:read' });
    expect(tokens.access_token).not.toContain('.');
    const { access_token: jwt, expires_in } = await oidc.refreshTokenGrant(config, tokens.refresh_token!, {
      resource: API,
    });
    expect(expires_in).toBe(300);
    expect((await verify(config, jwt)).payload).toMatchObject({
      sub: ann.id,
      scope: 'orders:read',
      roles: ['staff'],
    });
  });

  it('authenticates a service by its key', async () => {
    const { publicKey, privateKey } = await generateKeyPair('ES256');
    await app.create('oauth/clients', {
      ...{ clientId: 'service', clientType: 'confidential', resources: [API], scopes: ['orders:read'] },
      jwks: { keys: [await exportJWK(publicKey)] },
    });
    const config = await discover(app.port, 'service', oidc.PrivateKeyJwt(privateKey));
    const { access_token: jwt } = await oidc.clientCredentialsGrant(config, { resource: API });
    expect((await verify(config, jwt)).payload).toMatchObject({ sub: 'service', scope: 'orders:read' });
  });

  it('binds tokens to a DPoP key', async () => {
    const config = await addClient({ clientType: 'public' });
    const DPoP = oidc.getDPoPHandle(config, await oidc.randomDPoPKeyPair());
    const { url, redeem } = await authorization(config);
    const tokens = await redeem((await follow(ann.laptop, url)).url, undefined, { DPoP });
    expect((await oidc.fetchUserInfo(config, tokens.access_token, ann.id, { DPoP })).email).toBe(ann.email);
    await expect(oidc.fetchUserInfo(config, tokens.access_token, ann.id)).rejects.toMatchObject({
      status: 401,
    });
    await expect(oidc.refreshTokenGrant(config, tokens.refresh_token!)).rejects.toMatchObject({
      error: 'invalid_grant',
    });
  });

  it('connects a device', async () => {
    const config = await addClient({
      clientType: 'public',
      allowedGrantTypes: [DEVICE_GRANT, 'refresh_token'],
    });
    const started = await oidc.initiateDeviceAuthorization(config, { scope: 'openid offline_access' });
    const input = await follow(ann.laptop, started.verification_uri);
    const confirmation = await submit(ann.laptop, input, 'Continue', { user_code: started.user_code });
    expect((await submit(ann.laptop, confirmation, 'Connect')).text).toContain('Your device is connected');
    const tokens = await oidc.pollDeviceAuthorizationGrant(config, { ...started, interval: 0.01 });
    expect([started.interval, tokens.claims()!.sub, typeof tokens.refresh_token]).toEqual([
      5,
      ann.id,
      'string',
    ]);
  });

  it('signs the user out, at once with an ID token and after a question without', async () => {
    const config = await addClient({ postLogoutRedirectUris: ['https://app.example.org/bye'] });
    const { id_token } = await tokensFor(ann.laptop, config);
    const parameters = { post_logout_redirect_uri: 'https://app.example.org/bye', state: 's' };
    const left = await follow(
      ann.laptop,
      oidc.buildEndSessionUrl(config, { ...parameters, id_token_hint: id_token! }),
    );
    expect([left.url.href, await whoIs(ann.laptop)]).toEqual([
      'https://app.example.org/bye?state=s',
      undefined,
    ]);

    await ann.login(ann.laptop);
    const question = await follow(ann.laptop, oidc.buildEndSessionUrl(config, parameters));
    expect(await whoIs(ann.laptop)).toBe(ann.email);
    expect((await submit(ann.laptop, question, 'Sign out')).url.href).toBe(left.url.href);
    expect(await whoIs(ann.laptop)).toBeUndefined();
  });

  it('trades a mailed code for tokens', async () => {
    const config = await addClient({
      clientType: 'public',
      allowedGrantTypes: ['urn:cocoar:otp', 'refresh_token'],
    });
    const { code } = await ann.mailFrom('native/otp/request');
    const tokens = await oidc.genericGrantRequest(config, 'urn:cocoar:otp', {
      username: ann.email,
      otp_code: code,
    });
    expect([tokens.claims()!.email, typeof tokens.device_token]).toEqual([ann.email, 'string']);
    expect((await oidc.refreshTokenGrant(config, tokens.refresh_token!)).claims()!.sub).toBe(ann.id);
  });

  it('registers itself, and then needs consent', async () => {
    await app.patchSettings({ dcr: { enabled: true } });
    const metadata = { redirect_uris: [REDIRECT_URI], token_endpoint_auth_method: 'none' };
    const options = { execute: [oidc.allowInsecureRequests] };
    const config = await oidc.dynamicClientRegistration(
      new URL(`http://localhost:${app.port}`),
      metadata,
      undefined,
      options,
    );
    const { url, redeem } = await authorization(config, { scope: 'openid' });
    const consent = await follow(ann.laptop, url);
    expect((await redeem((await submit(ann.laptop, consent, 'Allow')).url)).claims()!.sub).toBe(ann.id);
  });
});

it('a token with the scope admin opens the admin API, and its client is the actor', async () => {
  const { clientSecret } = await app.create('oauth/clients', {
    clientId: 'ops',
    clientType: 'confidential',
    scopes: ['admin'],
  });
  const fields = {
    grant_type: 'client_credentials',
    client_id: 'ops',
    client_secret: clientSecret,
    scope: 'admin',
  };
  const { access_token } = (await postForm(app.client(), '/connect/token', fields)).body;
  const ops = app.client({ headers: { authorization: `Bearer ${access_token}` } });
  expect((await ops.post('/api/admin/apps', { slug: 'by-token' })).status).toBe(201);
  expect((await ops.get('/api/admin/auth-log?eventType=admin.apps.created')).body.items[0].actor).toBe(
    'client:ops',
  );
});
