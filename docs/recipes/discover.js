import * as oidc from 'openid-client';

/** Without a secret, the client is a public one. Plain HTTP is for trying things out on localhost. */
export function discover({ issuer, clientId, clientSecret }) {
  const url = new URL(issuer);
  const execute = url.hostname === 'localhost' ? [oidc.allowInsecureRequests] : [];
  return oidc.discovery(url, clientId, clientSecret, undefined, { execute });
}

/** Where to send the browser, and what to keep until it returns. */
export async function beginSignIn(config, redirectUri, scope) {
  const checks = { pkceCodeVerifier: oidc.randomPKCECodeVerifier(), expectedState: oidc.randomState() };
  const url = oidc.buildAuthorizationUrl(config, {
    redirect_uri: redirectUri,
    scope,
    state: checks.expectedState,
    code_challenge: await oidc.calculatePKCECodeChallenge(checks.pkceCodeVerifier),
    code_challenge_method: 'S256',
  });
  return { url, checks };
}
