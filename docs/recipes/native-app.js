import * as oidc from 'openid-client';
import { discover } from './discover.js';

/** `keychain` is the platform's secure storage. `ask` shows a prompt, and gives what the user types. */
export async function nativeApp({ keychain, ask, ...client }) {
  const config = await discover(client);
  config[oidc.customFetch] = (url, options) => {
    const device = keychain.get('device');
    return fetch(url, {
      ...options,
      headers: { ...options.headers, ...(device && { 'Auth-Device': device }) },
    });
  };
  const keep = (tokens) => {
    keychain.set('refresh', tokens.refresh_token);
    if (tokens.device_token) keychain.set('device', tokens.device_token);
    return tokens;
  };
  const redeem = (proof) => oidc.genericGrantRequest(config, 'urn:cocoar:otp', proof).then(keep);

  return {
    async signIn(email) {
      const asked = await fetch(`${client.issuer}/api/account/native/otp/request`, {
        method: 'POST',
        body: new URLSearchParams({ email }),
      });
      if (!asked.ok) throw new Error(`No code was sent: ${await asked.text()}`);

      const proof = { username: email, otp_code: await ask('Code from the mail') };
      return redeem(proof).catch(async (error) => {
        if (!error.error_description?.includes('totp_code')) throw error;
        return redeem({ ...proof, totp_code: await ask('Code from your authenticator app') });
      });
    },

    // Never run two at once: a refresh token that is used twice ends the sign-in.
    refresh: () => oidc.refreshTokenGrant(config, keychain.get('refresh')).then(keep),
  };
}
