import { randomUUID } from 'node:crypto';
import { parse } from 'cookie';
import express from 'express';

const REFRESH_AHEAD_MS = 120_000;
const DEVICE_LIFETIME_MS = 90 * 86_400_000;
// It posts to its own URL, which holds the link's userId and token.
const LANDING_PAGE = `<!doctype html><title>Sign in</title><form method="post">
  <label>Authenticator code, if you have one <input name="totp"></label> <button>Sign in</button></form>`;

const cookiesOf = (request) => parse(request.headers.cookie ?? '');

/** What Gjallar's limits need to know of the user behind a request. */
function onBehalfOf(request) {
  const [{ device }, solution] = [cookiesOf(request), request.get('Auth-Challenge-Solution')];
  return {
    'Modgud-Forwarded-For': request.ip,
    ...(/^[!-~]+$/.test(device ?? '') && { 'Auth-Device': device }),
    ...(solution && { 'Auth-Challenge-Solution': solution }),
  };
}

export function backendForFrontend({
  issuer,
  clientId,
  clientSecret,
  origin,
  now = Date.now,
  tickMs = 10_000,
}) {
  const sessions = new Map();
  const call = (path, fields, userRequest) =>
    fetch(issuer + path, {
      method: 'POST',
      headers: {
        Authorization: `Basic ${btoa(`${clientId}:${clientSecret}`)}`,
        ...(userRequest && onBehalfOf(userRequest)),
      },
      body: new URLSearchParams(fields),
      signal: AbortSignal.timeout(10_000),
    });
  const passOn = async (answer, response) => {
    if (answer.headers.has('Retry-After')) response.set('Retry-After', answer.headers.get('Retry-After'));
    response
      .status(answer.status)
      .type('json')
      .send(await answer.text());
  };
  const keep = (id, tokens) =>
    sessions.set(id, { tokens, refreshAt: now() + tokens.expires_in * 1000 - REFRESH_AHEAD_MS });

  // No user is present, so no address is forwarded.
  async function refresh(id, session) {
    // A refresh token that is used twice ends the sign-in.
    session.refreshAt = Infinity;
    const fields = { grant_type: 'refresh_token', refresh_token: session.tokens.refresh_token };
    const answer = await call('/connect/token', fields).catch(() => undefined);
    if (answer?.ok) keep(id, await answer.json());
    else if (answer?.status === 400) sessions.delete(id);
    else session.refreshAt = now() + Number(answer?.headers.get('Retry-After') ?? 10) * 1000;
  }
  const timer = setInterval(() => {
    for (const [id, session] of sessions)
      if (session.refreshAt <= now()) refresh(id, session).catch(() => sessions.delete(id));
  }, tickMs);

  const app = express()
    .use(express.urlencoded(), (request, response, next) =>
      request.method === 'GET' || request.headers.origin === origin ? next() : response.sendStatus(403),
    )
    .post('/login', async (request, response) => {
      const email = request.body?.email ?? '';
      await passOn(await call('/api/account/magic-link/request', { email }, request), response);
    })
    // Mail scanners fetch links, so only the click redeems it.
    .get('/magic', (_request, response) => response.send(LANDING_PAGE))
    .post('/magic', async (request, response) => {
      const { query, body } = request;
      const proof = { user_id: query.userId, magic_token: query.token, totp_code: body?.totp ?? '' };
      const answer = await call('/connect/token', { grant_type: 'urn:cocoar:magic', ...proof }, request);
      if (!answer.ok) return passOn(answer, response);
      const [id, tokens] = [randomUUID(), await answer.json()];
      keep(id, tokens);
      const cookie = { httpOnly: true, sameSite: 'lax', secure: origin.startsWith('https:') };
      response.cookie('session', id, cookie);
      if (tokens.device_token)
        response.cookie('device', tokens.device_token, { ...cookie, maxAge: DEVICE_LIFETIME_MS });
      response.redirect(303, '/me');
    })
    .get('/me', async (request, response) => {
      const session = sessions.get(cookiesOf(request).session);
      if (!session) return response.sendStatus(401);
      const headers = { Authorization: `Bearer ${session.tokens.access_token}` };
      await passOn(await fetch(`${issuer}/connect/userinfo`, { headers }), response);
    });
  return { app, sessions, stop: () => clearInterval(timer) };
}
