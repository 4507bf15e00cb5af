import { createLocalJWKSet, decodeProtectedHeader, exportJWK, generateKeyPair, jwtVerify } from 'jose';
import * as oidc from 'openid-client';
import { ADMIN, bodyOf, signInAsAdmin } from '../support/deployment.js';
import { basic, type HttpClient, inParallel, tally } from '../support/http-client.js';
import { describeWith } from '../support/needs.js';
import { freePort } from '../support/network.js';
import {
  authorization,
  discover,
  follow,
  postForm,
  REDIRECT_URI,
  submit,
  tokensFor,
} from '../support/oauth.js';
import { storeFailures, useRig } from '../support/rig.js';

const rig = useRig();
const API = 'https://api.example.org';
const DEVICE_GRANT = 'urn:ietf:params:oauth:grant-type:device_code';

async function addClient(admin: HttpClient, fields: object = {}): Promise<string> {
  const client = { clientId: 'web', clientType: 'confidential', redirectUris: [REDIRECT_URI], ...fields };
  return bodyOf(await admin.post('/api/admin/oauth/clients', client)).clientSecret;
}

/** The issuer's URL reaches the first process. The second is reached under the same host name. */
async function startPair() {
  const [port, DATABASE_URL] = [await freePort(), await rig.database()];
  const host = `localhost:${port}`;
  const environment = { DATABASE_URL, PUBLIC_URL: `http://${host}` };
  const starts = [rig.serve({ ...environment, PORT: String(port) }), rig.serve(environment)];
  await Promise.allSettled(starts);
  const servers = await Promise.all(starts);
  return {
    port,
    servers,
    admin: await signInAsAdmin(port),
    at: (n: number) => servers[n % 2].client({ host }),
  };
}

describeWith(['postgres'], 'OAuth over two processes', () => {
  it("openid-client completes every standard grant, and the other process's keys verify the tokens", async () => {
    const { port, admin, at } = await startPair();
    const { publicKey, privateKey } = await generateKeyPair('ES256');
    bodyOf(await admin.post('/api/admin/apis', { audience: API, scopes: ['orders:read'] }));
    const secret = await addClient(admin, {
      allowedGrantTypes: ['authorization_code', 'refresh_token', 'client_credentials', DEVICE_GRANT],
      scopes: ['openid', 'profile', 'email', 'offline_access', 'orders:read'],
      resources: [API],
      jwks: { keys: [await exportJWK(publicKey)] },
    });
    const verify = async (jwt: string | undefined, audience: string) => {
      const keys = createLocalJWKSet(bodyOf(await at(1).get('/.well-known/jwks')));
      return (await jwtVerify(jwt!, keys, { issuer: `http://localhost:${port}`, audience })).payload;
    };

    const config = await discover(port, 'web', oidc.ClientSecretBasic(secret));
    const tokens = await tokensFor(admin, config, { scope: 'openid email offline_access orders:read' });
    const { sub, email } = await verify(tokens.id_token, 'web');
    expect(email).toBe(ADMIN.email);
    const refreshed = await oidc.refreshTokenGrant(config, tokens.refresh_token!, { resource: API });
    expect(await verify(refreshed.access_token, API)).toMatchObject({ sub, scope: 'orders:read' });

    const DPoP = oidc.getDPoPHandle(config, await oidc.randomDPoPKeyPair());
    const { request, redeem } = await authorization(config);
    const pushed = await oidc.buildAuthorizationUrlWithPAR(config, request, { DPoP });
    const bound = await redeem((await follow(admin, pushed)).url, undefined, { DPoP });
    expect((await verify(bound.id_token, 'web')).sub).toBe(sub);
    expect((await oidc.fetchUserInfo(config, bound.access_token, sub!, { DPoP })).email).toBe(email);

    const started = await oidc.initiateDeviceAuthorization(config, { scope: 'openid' });
    const input = await follow(admin, started.verification_uri);
    await submit(admin, await submit(admin, input, 'Continue', { user_code: started.user_code }), 'Connect');
    const device = await oidc.pollDeviceAuthorizationGrant(config, { ...started, interval: 0.01 });
    expect((await verify(device.id_token, 'web')).sub).toBe(sub);

    for (const authentication of [oidc.ClientSecretPost(secret), oidc.PrivateKeyJwt(privateKey)]) {
      const service = await discover(port, 'web', authentication);
      const { access_token } = await oidc.clientCredentialsGrant(service, { resource: API });
      expect((await verify(access_token, API)).sub).toBe('web');
    }

    const { kid } = bodyOf(await admin.post('/api/admin/signing-keys/rotate', {}));
    const { access_token: fresh } = await oidc.clientCredentialsGrant(config, { resource: API });
    expect((await verify(fresh, API)).sub).toBe('web');
    expect((await verify(refreshed.access_token, API)).sub).toBe(sub);
    expect([fresh, refreshed.access_token].map((jwt) => decodeProtectedHeader(jwt).kid === kid)).toEqual([
      true,
      false,
    ]);

    expect((await oidc.tokenIntrospection(config, tokens.access_token)).active).toBe(true);
    await oidc.tokenRevocation(config, refreshed.refresh_token!);
    const userinfo = await at(1).get('/connect/userinfo', { authorization: `Bearer ${tokens.access_token}` });
    expect(userinfo.status).toBe(401);
  });

  it('a code, and a refresh token, redeemed 20 times at once succeed once', async () => {
    const { port, servers, admin, at } = await startPair();
    const secret = await addClient(admin);
    const config = await discover(port, 'web', oidc.ClientSecretBasic(secret));
    const redeem = (n: number, fields: Record<string, string>) =>
      postForm(at(n), '/connect/token', fields, basic('web', secret));
    const codeFields = async () => {
      const { url, checks } = await authorization(config);
      const code = (await follow(admin, url)).url.searchParams.get('code')!;
      const proof = { redirect_uri: REDIRECT_URI, code_verifier: checks.pkceCodeVerifier };
      return { grant_type: 'authorization_code', code, ...proof };
    };

    // This also warms the second process, so that both take part in the race.
    const { refresh_token } = bodyOf(await redeem(1, await codeFields()));
    for (const fields of [await codeFields(), { grant_type: 'refresh_token', refresh_token }]) {
      const answers = await inParallel(20, (n: number) => redeem(n, fields));
      expect(tally(answers)).toEqual({ 200: 1, 400: 19 });
      expect(answers.filter(({ body }) => body.error === 'invalid_grant')).toHaveLength(19);

      // The replays have ended the winner's family.
      const winner = answers.find(({ status }) => status === 200).body;
      const next = await redeem(0, { grant_type: 'refresh_token', refresh_token: winner.refresh_token });
      expect(next.body.error).toBe('invalid_grant');
    }
    expect(await storeFailures(servers)).toEqual([0, 0]);
  });
});

it('the embedded database serves a code flow and a refresh', async () => {
  const { port } = await rig.serve();
  const admin = await signInAsAdmin(port);
  const config = await discover(port, 'web', oidc.ClientSecretBasic(await addClient(admin)));
  const { refresh_token } = await tokensFor(admin, config);
  expect((await oidc.refreshTokenGrant(config, refresh_token!)).claims()!.email).toBe(ADMIN.email);
  await expect(oidc.refreshTokenGrant(config, refresh_token!)).rejects.toMatchObject({
    error: 'invalid_grant',
  });
});
