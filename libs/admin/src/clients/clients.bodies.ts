import { createPublicKey, type JsonWebKey } from 'node:crypto';
import { CAPABILITIES, type Client, CLIENT_ID, CLIENT_TYPES, GRANT_TYPES } from '#clients';
import { Field, type FieldType, is, Optional, Resettable, Strict } from '#http';
import { isJsonObject } from '#kernel';

const YEAR_SECONDS = 365 * 24 * 3600;
const MOST_KEYS = 10;
const SHORTEST_RSA_KEY = 2048;

const clientId = is.textThat(
  'letters, digits and any of . _ ~ -,',
  128,
  (text) => CLIENT_ID.test(text) && !/^\.+$/.test(text),
);

/** RFC 6749 3.1.2, and RFC 8252 7.1 for a native app's own scheme. */
const redirectUri = is.urlThat(
  'an http, https or reverse-domain URL without a fragment,',
  ({ protocol }, typed) => /^https?:$|\./.test(protocol) && !typed.includes('#'),
);

function isPublicKey(key: unknown): boolean {
  if (!isJsonObject(key) || 'd' in key) return false;
  const isText = is.text(8192).accepts;
  if (
    !Object.entries(key)
      .flat(2)
      .every((part) => typeof part === 'boolean' || isText(part))
  )
    return false;
  try {
    const { asymmetricKeyDetails } = createPublicKey({ key: key as JsonWebKey, format: 'jwk' });
    return (asymmetricKeyDetails?.modulusLength ?? SHORTEST_RSA_KEY) >= SHORTEST_RSA_KEY;
  } catch {
    return false;
  }
}

const jwks: FieldType = {
  ...is.object,
  expected: `a JSON Web Key Set of 1 to ${MOST_KEYS} public keys (RSA: ${SHORTEST_RSA_KEY} bits or more)`,
  accepts: (value) => {
    const keys = isJsonObject(value) && Object.keys(value).length === 1 ? value.keys : undefined;
    return Array.isArray(keys) && keys.length > 0 && keys.length <= MOST_KEYS && keys.every(isPublicKey);
  },
};

class ClientDetails {
  @Resettable(is.displayName) displayName?: string | null;
  @Resettable(is.listOf(is.oneOf(GRANT_TYPES))) allowedGrantTypes?: string[] | null;
  @Resettable(is.listOf(redirectUri)) redirectUris?: string[] | null;
  @Resettable(is.listOf(redirectUri)) postLogoutRedirectUris?: string[] | null;
  @Resettable(is.listOf(is.scope)) scopes?: string[] | null;
  @Resettable(is.listOf(is.oneOf(CAPABILITIES))) capabilities?: string[] | null;
  @Resettable(is.listOf(is.uuid)) appIds?: string[] | null;
  @Resettable(is.listOf(is.origin)) allowedCorsOrigins?: string[] | null;
  @Resettable(jwks) jwks?: object | null;
  @Resettable(is.listOf(is.urlThat('an absolute URI', ({ hash }) => hash === ''))) resources?:
    string[] | null;
  @Resettable(is.listOf(is.role)) requiredRoles?: string[] | null;
  @Resettable(is.boolean) requireConsent?: boolean | null;
  @Resettable(is.integer(1, YEAR_SECONDS)) accessTokenLifetimeSeconds?: number | null;
  @Resettable(is.integer(1, 10 * YEAR_SECONDS)) refreshTokenLifetimeSeconds?: number | null;
  @Resettable(is.integer(0, 3600)) refreshReuseGraceSeconds?: number | null;
}

@Strict()
export class NewClientBody extends ClientDetails {
  @Field(clientId) clientId!: string;
  @Field(is.oneOf(CLIENT_TYPES)) clientType!: Client['clientType'];
}

@Strict()
export class ClientPatchBody extends ClientDetails {
  @Optional(is.oneOf(CLIENT_TYPES)) clientType?: Client['clientType'];
}
