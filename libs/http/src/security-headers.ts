import { createHash } from 'node:crypto';
import type { RequestHandler } from 'express';
import helmet from 'helmet';
import { STYLESHEET } from '#views';

const STYLESHEET_HASH = `'sha256-${createHash('sha256').update(STYLESHEET).digest('base64')}'`;

function headersFor(styleSources: string[]): RequestHandler {
  return helmet({
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        defaultSrc: ["'self'"],
        styleSrc: styleSources,
        imgSrc: ["'self'", 'data:'],
        baseUri: ["'none'"],
        formAction: ["'self'"],
        frameAncestors: ["'none'"],
      },
    },
    // Keeps a link's token out of referrers, yet lets the page's own form send its `Origin`.
    referrerPolicy: { policy: 'strict-origin' },
    strictTransportSecurity: { includeSubDomains: false },
    xFrameOptions: { action: 'deny' },
  });
}

export function securityHeaders(docsPath: string): RequestHandler {
  const strict = headersFor([STYLESHEET_HASH]);
  const forSwaggerUi = headersFor(["'self'", "'unsafe-inline'"]);
  return (request, response, next) => {
    response.setHeader('Cache-Control', 'no-store, max-age=0');
    void (request.url.startsWith(docsPath) ? forSwaggerUi : strict)(request, response, next);
  };
}
