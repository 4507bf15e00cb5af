import * as oidc from 'openid-client';
import type { HttpClient } from './http-client.js';

export const REDIRECT_URI = 'https://app.example.org/callback';
export const FORM = { 'content-type': 'application/x-www-form-urlencoded' };

export function postForm(client: HttpClient, path: string, fields: Record<string, string>, headers = {}) {
  return client.post(path, new URLSearchParams(fields).toString(), { ...FORM, ...headers });
}

/** openid-client, with nothing but the issuer and the credentials. */
export function discover(port: number, clientId: string, authentication: oidc.ClientAuth = oidc.None()) {
  return oidc.discovery(new URL(`http://localhost:${port}`), clientId, undefined, authentication, {
    execute: [oidc.allowInsecureRequests, oidc.enableNonRepudiationChecks],
  });
}

/** Follows redirects within the server. `url` is where it ends: a page of the server, or a client's redirect URI. */
export async function follow(
  browser: HttpClient,
  start: string | URL,
  first?: Awaited<ReturnType<HttpClient['get']>>,
) {
  const origin = `http://${browser.options.host ?? `localhost:${browser.options.port}`}`;
  let url = new URL(start, origin);
  let answer = first ?? (await browser.get(url.pathname + url.search));
  for (let hops = 0; answer.headers.location && hops < 10; hops++) {
    url = new URL(answer.headers.location, url);
    if (url.origin !== new URL(origin).origin) break;
    answer = await browser.get(url.pathname + url.search);
  }
  return { ...answer, url };
}

/** Presses a button of a page's plain form, and follows where it leads. */
export async function submit(
  browser: HttpClient,
  page: { text: string },
  button: string,
  typed: Record<string, string> = {},
) {
  const form = page.text
    .split('<form')
    .find((part) => new RegExp(`<button[^>]*>\\s*${button}\\s*<`).test(part));
  if (!form) throw new Error(`No button "${button}" in: ${page.text.replace(/<style>[^]*<\/style>/, '')}`);
  const hidden = [...form.matchAll(/type="hidden" name="(\w+)" value="([^"]*)"/g)].map(([, name, value]) => [
    name,
    value,
  ]);
  const action = new URL(/action="([^"]+)"/.exec(form)![1], 'http://server').pathname;
  return follow(
    browser,
    action,
    await postForm(browser, action, { ...Object.fromEntries(hidden), ...typed }),
  );
}

/** An authorization request with PKCE and state, and the way to redeem its answer. */
export async function authorization(config: oidc.Configuration, parameters: Record<string, string> = {}) {
  const checks = { pkceCodeVerifier: oidc.randomPKCECodeVerifier(), expectedState: oidc.randomState() };
  const request = {
    redirect_uri: REDIRECT_URI,
    scope: 'openid profile email offline_access',
    state: checks.expectedState,
    code_challenge: await oidc.calculatePKCECodeChallenge(checks.pkceCodeVerifier),
    code_challenge_method: 'S256',
    ...parameters,
  };
  return {
    ...{ checks, request },
    url: oidc.buildAuthorizationUrl(config, request),
    redeem: (callback: URL, extra?: Record<string, string>, options?: oidc.DPoPOptions) =>
      oidc.authorizationCodeGrant(config, callback, checks, extra, options),
  };
}

/** The whole code flow, for a browser that is signed in. */
export async function tokensFor(
  browser: HttpClient,
  config: oidc.Configuration,
  parameters: Record<string, string> = {},
) {
  const { url, redeem } = await authorization(config, parameters);
  return redeem((await follow(browser, url)).url);
}
