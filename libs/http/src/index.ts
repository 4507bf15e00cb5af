export { parseBody } from './body/parse-body.js';
export * from './body/fields.js';
export { BodyPipe, validateBody, validatedBodyOf } from './body/validate-body.js';
export { CookieJar, Cookies } from './cookies.js';
export { crossOrigin } from './cross-origin.js';
export { ErrorFilter } from './error.filter.js';
export { peerAddress, reportedAddress, requestedHost } from './proxy.js';
export { CurrentSite, requestOf, siteOf, sites } from './request-site.js';
export { securityHeaders } from './security-headers.js';
