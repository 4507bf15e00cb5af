import type { IncomingMessage } from 'node:http';
import { type CanActivate, createParamDecorator, type ExecutionContext, Injectable } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { CookieJar, requestOf, siteOf } from '#http';
import { Access, type AccessRule, ApiError } from '#kernel';
import type { Session } from './session.entity.js';
import { Sessions } from './sessions.js';

const sessions = new WeakMap<IncomingMessage, Session>();

/** Holds every route to its `@Access` rule. */
@Injectable()
export class AccessGuard implements CanActivate {
  constructor(
    private readonly reflector: Reflector,
    private readonly store: Sessions,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const rule = this.reflector.getAllAndOverride<AccessRule | undefined>(Access, [
      context.getHandler(),
      context.getClass(),
    ]);
    if (rule === undefined) return false;
    // The metrics route has a guard of its own, since it belongs to no realm.
    if (rule === 'public' || rule === 'metrics-reader') return true;

    const request = requestOf(context);
    const session = await this.store.current(siteOf(request).realm.id, new CookieJar(request));
    if (!session) throw new ApiError(401, 'Auth.SignInRequired', 'Sign in first.');
    if (rule === 'admin' && !session.user.isAdmin) {
      throw new ApiError(403, 'Auth.AdminRequired', 'Only an admin of this realm may do this.');
    }
    sessions.set(request, session);
    return true;
  }
}

export function sessionOf(request: IncomingMessage): Session {
  const session = sessions.get(request);
  if (!session) throw new Error('This route does not require a session.');
  return session;
}

export const CurrentSession = createParamDecorator((_: unknown, context): Session =>
  sessionOf(requestOf(context)),
);
