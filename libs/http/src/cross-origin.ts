import type { Request, RequestHandler, Response } from 'express';
import { ApiError, type IpNetwork, type Realm } from '#kernel';
import { denyCookies } from './cookies.js';
import { requestedHost } from './proxy.js';
import { siteOf } from './request-site.js';

const SAFE_METHODS = new Set(['GET', 'HEAD', 'OPTIONS']);

/** OpenID Connect lets any site post these. They only redirect to their GET, which any site may cause anyway. */
const POSTED_BY_CLIENTS = /^\/connect\/(?:authorize|logout)(?:\?|$)/;

const PREFLIGHT_HEADERS = {
  'Access-Control-Allow-Methods': 'GET, POST, PATCH, DELETE',
  'Access-Control-Allow-Headers': 'Authorization, Content-Type, Auth-Device, Auth-Challenge-Solution, DPoP',
  'Access-Control-Max-Age': '600',
};

/** CORS for the origins that a client of the realm lists, and CSRF protection against all others. */
export function crossOrigin(
  proxies: readonly IpNetwork[],
  isAllowed: (realm: Realm, origin: string) => Promise<boolean>,
): RequestHandler {
  return async (request, response, next) => {
    if (!isForeign(request, proxies) || POSTED_BY_CLIENTS.test(request.originalUrl)) return next();

    const { origin } = request.headers;
    const isPreflight = request.method === 'OPTIONS';
    if (origin !== undefined && (await isAllowed(siteOf(request).realm, origin))) {
      allowOrigin(response, origin);
      denyCookies(request);
      if (isPreflight) response.set(PREFLIGHT_HEADERS);
    } else if (!SAFE_METHODS.has(request.method)) {
      throw new ApiError(
        403,
        'Csrf.Blocked',
        'This request came from a site that no client of the realm allows.',
      );
    }
    if (isPreflight) response.status(204).end();
    else next();
  };
}

function allowOrigin(response: Response, origin: string): void {
  response.vary('Origin').set({
    'Access-Control-Allow-Origin': origin,
    'Access-Control-Expose-Headers': 'Retry-After, WWW-Authenticate',
  });
}

/** A sibling subdomain counts as foreign: SameSite cookies do not keep it out. */
function isForeign(request: Request, proxies: readonly IpNetwork[]): boolean {
  const { origin, 'sec-fetch-site': fetchSite } = request.headers;
  if (fetchSite !== undefined && fetchSite !== 'same-origin' && fetchSite !== 'none') return true;
  if (origin === undefined) return false;
  // A page that sends no referrer posts with the origin "null", and then only the browser's word counts.
  if (origin === 'null') return fetchSite !== 'same-origin';

  const site = siteOf(request);
  const { host } = requestedHost(request, proxies);
  // A proxy may drop the port from `Host`, so the stored origin counts as well.
  const own = [
    site.origin,
    `https://${host}`,
    ...(site.origin.startsWith('http:') ? [`http://${host}`] : []),
  ];
  return !own.includes(origin.toLowerCase());
}
