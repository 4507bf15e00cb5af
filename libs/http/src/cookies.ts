import type { IncomingMessage } from 'node:http';
import { createParamDecorator } from '@nestjs/common';
import { parse, serialize } from 'cookie';
import type { Request } from 'express';
import { SECOND } from '#kernel';
import { requestOf, siteOf } from './request-site.js';

const cookieless = new WeakSet<IncomingMessage>();

/** For a request from another origin: it neither uses the browser's cookies nor gives it new ones. */
export function denyCookies(request: IncomingMessage): void {
  cookieless.add(request);
}

/** The cookies of one request and its answer. All are HttpOnly, SameSite=Lax, and Secure on HTTPS. */
export class CookieJar {
  constructor(private readonly request: Request) {}

  get(name: string): string | undefined {
    return cookieless.has(this.request) ? undefined : parse(this.request.headers.cookie ?? '')[name];
  }

  /** Without a lifetime, the browser drops the cookie when it closes. */
  set(name: string, value: string, lifetimeMs?: number): void {
    if (cookieless.has(this.request)) return;
    const cookie = serialize(name, value, {
      path: '/',
      httpOnly: true,
      sameSite: 'lax',
      secure: siteOf(this.request).origin.startsWith('https:'),
      maxAge: lifetimeMs === undefined ? undefined : lifetimeMs / SECOND,
    });
    this.request.res?.append('Set-Cookie', cookie);
  }

  clear(name: string): void {
    this.set(name, '', 0);
  }
}

export const Cookies = createParamDecorator(
  (_: unknown, context): CookieJar => new CookieJar(requestOf(context)),
);
