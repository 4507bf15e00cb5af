import type { IncomingMessage } from 'node:http';
import { type CanActivate, type ExecutionContext, Injectable } from '@nestjs/common';
import { RECENT_SIGN_IN_MS, type User } from '#account';
import { requestOf } from '#http';
import { Attached, Clock, SECOND } from '#kernel';
import { bearerRefusal, BearerTokens } from '../bearer-tokens.js';
import { PASSKEY_GRANT } from './passkey-grant.js';

const enrolling = new Attached<User>();

export function enrollingUserOf(request: IncomingMessage): User {
  const user = enrolling.get(request);
  if (!user) throw new Error('This route has no enrolment guard.');
  return user;
}

/** A passkey outlives any token, so only a fresh sign-in, through a client that is meant for passkeys, may add one. */
@Injectable()
export class EnrolmentGuard implements CanActivate {
  constructor(
    private readonly tokens: BearerTokens,
    private readonly clock: Clock,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const request = requestOf(context);
    const { client, owner } = await this.tokens.holderOf(request);
    // A device grant is one click on a code that anyone may have sent, which is too little for a lasting credential.
    if (!owner || owner.isOnAnotherDevice || !client.allowedGrantTypes.includes(PASSKEY_GRANT)) {
      throw bearerRefusal(
        403,
        'insufficient_scope',
        "This needs a user's token from a client with the passkey grant.",
      );
    }
    if (owner.signedInAt <= this.clock.date(-RECENT_SIGN_IN_MS)) {
      // RFC 9470.
      const maxAge = `, max_age="${RECENT_SIGN_IN_MS / SECOND}"`;
      throw bearerRefusal(
        401,
        'insufficient_user_authentication',
        'This needs a sign-in under ten minutes old.',
        maxAge,
      );
    }
    enrolling.set(request, owner.user);
    return true;
  }
}
