import { randomUUID } from 'node:crypto';
import { parse } from 'cookie';
import express from 'express';
import * as oidc from 'openid-client';
import { beginSignIn, discover } from './discover.js';

export async function webApp({ origin, ...client }) {
  const config = await discover(client);
  const sessions = new Map();
  const idOf = (request) => parse(request.headers.cookie ?? '').session;
  const renewSession = (request, response, data) => {
    const id = randomUUID();
    sessions.delete(idOf(request));
    sessions.set(id, data);
    response.cookie('session', id, { httpOnly: true, sameSite: 'lax', secure: origin.startsWith('https:') });
  };

  return express()
    .get('/', async (request, response) => {
      const user = sessions.get(idOf(request))?.user;
      if (user) return response.type('text').send(`Hello, ${user.email}`);
      const { url, checks } = await beginSignIn(config, `${origin}/callback`, 'openid email');
      renewSession(request, response, { checks });
      response.redirect(url.href);
    })
    .get('/callback', async (request, response) => {
      const checks = sessions.get(idOf(request))?.checks;
      if (!checks) return response.sendStatus(400);
      const tokens = await oidc.authorizationCodeGrant(config, new URL(request.url, origin), checks);
      renewSession(request, response, { user: tokens.claims() });
      response.redirect('/');
    });
}
