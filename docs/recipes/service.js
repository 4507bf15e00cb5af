import { createRemoteJWKSet, jwtVerify } from 'jose';
import * as oidc from 'openid-client';
import { discover } from './discover.js';

/** For the caller: a function that gives a token for the API, and reuses it until shortly before its end. */
export async function tokenSource({ audience, scope, ...client }) {
  const config = await discover(client);
  let tokens;
  return async () => {
    if (!tokens || tokens.expiresIn() < 30)
      tokens = await oidc.clientCredentialsGrant(config, { resource: audience, scope });
    return tokens.access_token;
  };
}

/** For the API: a function that gives a bearer token's claims, or throws. */
export function tokenChecker({ issuer, audience, scope }) {
  const keys = createRemoteJWKSet(new URL(`${issuer}/.well-known/jwks`));
  return async (token) => {
    const { payload } = await jwtVerify(token, keys, { issuer, audience, typ: 'at+jwt' });
    if (payload.cnf) throw new Error('This token needs a DPoP proof.');
    if (!payload.scope?.split(' ').includes(scope)) throw new Error(`This needs the scope ${scope}.`);
    return payload;
  };
}
