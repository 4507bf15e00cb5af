import { createHash } from 'node:crypto';
import type { RequestHandler } from 'express';
import helmet from 'helmet';
import { STYLESHEET } from '#views';

const STYLESHEET_HASH = `'sha256-${createHash('sha256').update(STYLESHEET).digest('base64')}'`;

function headersFor(exceptions: Record<string, string[] | null> = {}): RequestHandler {
  return helmet({
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        defaultSrc: ["'self'"],
        scriptSrc: ["'self'"],
        styleSrc: ["'self'", STYLESHEET_HASH],
        imgSrc: ["'self'", 'data:'],
        baseUri: ["'none'"],
        formAction: ["'self'"],
        frameAncestors: ["'none'"],
        ...exceptions,
      },
    },
    // A client may open the sign-in in a popup, and must hear back from it.
    crossOriginOpenerPolicy: false,
    // Keeps a link's token out of referrers, yet lets the page's own form send its `Origin`.
    referrerPolicy: { policy: 'strict-origin' },
    strictTransportSecurity: { includeSubDomains: false },
    xFrameOptions: { action: 'deny' },
  });
}

export function securityHeaders(docsPath: string): RequestHandler {
  const strict = headersFor();
  const forSwaggerUi = headersFor({ styleSrc: ["'self'", "'unsafe-inline'"] });
  // A browser applies `form-action` to redirects too, and these forms end at a client's redirect URI.
  const forProtocol = headersFor({ formAction: null });
  return (request, response, next) => {
    response.setHeader('Cache-Control', 'no-store, max-age=0');
    if (request.url.startsWith(docsPath)) void forSwaggerUi(request, response, next);
    else void (request.url.startsWith('/connect/') ? forProtocol : strict)(request, response, next);
  };
}
