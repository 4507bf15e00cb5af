import type { Branding } from './brand.js';
import type { JsonObject } from './json.js';

export interface RealmSettings {
  /** Stored overrides. Only the rate-limiting library knows their shape. */
  authRateLimits: JsonObject;
  selfRegistration: { enabled: boolean; allowedDomains: string[] };
  nativeGrants: { enabled: boolean };
  dcr: { enabled: boolean };
  passkeys: { rpId: string; origins: string[] };
  branding: Branding;
}

export interface Realm {
  id: string;
  slug: string;
  displayName: string;
  /** The first one is the issuer's. */
  domains: string[];
  settings: RealmSettings;
}

export interface MailLinks {
  magicLogin?: string;
  resetPassword?: string;
  verifyEmail?: string;
}

export interface ApplicationSettings {
  authRateLimits?: JsonObject;
  links?: MailLinks;
}

export interface Application {
  id: string;
  slug: string;
  displayName: string;
  domains: string[];
  settings: ApplicationSettings;
}

/** What a request's host stands for. */
export interface Site {
  realm: Realm;
  application?: Application;
  /** Where links point. Built from a stored domain, never from the request's `Host`. */
  origin: string;
  /** The realm's first domain, on all of its hosts. */
  issuer: string;
  /** The stored domain that this request matched, and so where its cookies live. */
  hostOrigin: string;
}
