import { randomUUID } from 'node:crypto';
import { decodeJwt, decodeProtectedHeader } from 'jose';
import { addRawClient } from '../support/oauth.js';
import { useApp } from '../support/test-app.js';

const app = useApp({}, 'all');

describe("a service's token", () => {
  it.each([{}, { scope: 'write' }])(
    "is the same past oidc-provider's endpoint and through it: %j",
    async (form) => {
      const service = await addRawClient(app, {
        allowedGrantTypes: ['client_credentials'],
        scopes: ['read', 'write'],
        accessTokenLifetimeSeconds: 120,
      });
      const issue = async (more: object) => {
        const { status, headers, body } = await service.ownToken({ ...form, ...more });
        const { exp, iat, ...claims } = (await service.call('introspect', { token: body.access_token })).body;
        const shape = { ...body, access_token: body.access_token.length };
        return { status, cache: headers['cache-control'], shape, claims, lifetime: exp - iat };
      };
      const plain = await issue({});
      expect(plain).toMatchObject({ status: 200, claims: { active: true }, lifetime: 120 });
      expect(await issue({ unknown: 'parameter' })).toEqual(plain);
    },
  );

  it.each([
    [{}, 'read'],
    [{ scope: 'read write' }, 'read'],
    [{ scope: 'write' }, undefined],
  ])('is the same either way as a JWT, with the scopes that the API knows: %j', async (form, scope) => {
    const resource = `https://${randomUUID()}.example.org`;
    await app.create('apis', { audience: resource, scopes: ['read', 'other'] });
    const service = await addRawClient(app, {
      allowedGrantTypes: ['client_credentials'],
      scopes: ['read', 'write'],
      resources: [resource],
    });
    const issue = async (more: object) => {
      const { status, headers, body } = await service.ownToken({ ...form, resource, ...more });
      const { access_token: token, ...shape } = body;
      const { exp, iat, jti, ...claims } = decodeJwt(token);
      const header = decodeProtectedHeader(token);
      return {
        status,
        cache: headers['cache-control'],
        shape,
        header,
        claims,
        id: jti.length,
        lifetime: exp - iat,
      };
    };
    const plain = await issue({});
    expect(plain).toMatchObject({ status: 200, claims: { aud: resource }, lifetime: 300 });
    expect(plain.claims.scope).toBe(scope);
    expect(await issue({ unknown: 'parameter' })).toEqual(plain);
  });
});
