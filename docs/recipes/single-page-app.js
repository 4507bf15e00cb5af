/* global history, location */
import * as oidc from 'openid-client';
import { beginSignIn, discover } from './discover.js';

/** Call it when the page loads. It leaves for the sign-in page, and gives the user on the way back. */
export async function signIn(client) {
  const config = await discover(client);
  const here = new URL(location.href);
  const pending = sessionStorage.getItem('sign-in');
  if (!pending || !here.searchParams.has('state')) {
    const { url, checks } = await beginSignIn(config, `${here.origin}/`, 'openid email');
    sessionStorage.setItem('sign-in', JSON.stringify(checks));
    return location.assign(url);
  }

  sessionStorage.removeItem('sign-in');
  history.replaceState(null, '', '/');
  // The key cannot be exported, so a token that leaks from the page is useless elsewhere.
  const DPoP = oidc.getDPoPHandle(config, await oidc.randomDPoPKeyPair());
  const tokens = await oidc.authorizationCodeGrant(config, here, JSON.parse(pending), undefined, { DPoP });
  return oidc.fetchUserInfo(config, tokens.access_token, tokens.claims().sub, { DPoP });
}
