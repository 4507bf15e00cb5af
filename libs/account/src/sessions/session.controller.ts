import { Controller, Get, HttpCode, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { CookieJar, Cookies, CurrentSite } from '#http';
import { Access, NoRateLimit, type Site } from '#kernel';
import type { Message } from '../answers.js';
import { type Profile, toProfile } from '../users/user.entity.js';
import { CurrentSession } from './access.guard.js';
import { Session } from './session.entity.js';
import { Sessions } from './sessions.js';

@ApiTags('Account')
@Controller('api/account')
@NoRateLimit('own-session')
export class SessionController {
  constructor(private readonly sessions: Sessions) {}

  @Get('me')
  @Access('signed-in')
  me(@CurrentSession() { user }: Session): Profile {
    return toProfile(user);
  }

  @Post('logout')
  @HttpCode(200)
  @Access('public')
  async logout(@CurrentSite() { realm }: Site, @Cookies() cookies: CookieJar): Promise<Message> {
    await this.sessions.end(realm.id, cookies);
    return { message: 'Logout successful' };
  }
}
