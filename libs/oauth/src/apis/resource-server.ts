import type { ResourceServer } from 'oidc-provider';
import { SIGNING_ALGORITHM } from '../keys/signing-keys.js';
import type { Api } from './apis.js';

const JWT_LIFETIME_SECONDS = 300;

/** How oidc-provider is to make an API's tokens. */
export function toResourceServer({ audience, scopes }: Api): ResourceServer {
  return {
    audience,
    scope: scopes.join(' '),
    accessTokenTTL: JWT_LIFETIME_SECONDS,
    accessTokenFormat: 'jwt',
    jwt: { sign: { alg: SIGNING_ALGORITHM } },
  };
}
