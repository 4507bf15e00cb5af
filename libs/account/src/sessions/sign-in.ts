import { Injectable } from '@nestjs/common';
import type { CookieJar } from '#http';
import { type Message, SIGNED_IN } from '../answers.js';
import type { User } from '../users/user.entity.js';
import { Sessions } from './sessions.js';

/** Every way of signing in ends here. */
@Injectable()
export class SignIn {
  constructor(private readonly sessions: Sessions) {}

  async complete(user: User, cookies: CookieJar, rememberMe?: boolean): Promise<Message> {
    await this.sessions.start(user, cookies, rememberMe);
    return SIGNED_IN;
  }
}
