import { Body, Controller, HttpCode, Post, UseGuards } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { CookieJar, Cookies, Field, is, Optional } from '#http';
import { Access, ApiError, type CallerContext } from '#kernel';
import { AuthRateLimit, Caller } from '#rate-limiting';
import type { Message } from '../answers.js';
import { MagicLinksGuard } from '../feature.guard.js';
import { SignIn } from '../sessions/sign-in.js';
import { MagicLinks } from './magic-links.js';

class MagicLinkRequest {
  @Field(is.email) email!: string;
  @Optional(is.localPath) returnUrl?: string;
}

class MagicLinkLogin {
  @Field(is.token) userId!: string;
  @Field(is.token) token!: string;
  @Optional(is.boolean) rememberMe?: boolean;
}

@ApiTags('Account')
@Controller('api/account/magic-link')
@Access('public')
@UseGuards(MagicLinksGuard)
export class MagicLinkController {
  constructor(
    private readonly links: MagicLinks,
    private readonly signIn: SignIn,
  ) {}

  @Post('request')
  @HttpCode(200)
  @AuthRateLimit('magic-link', { target: (body: MagicLinkRequest) => body.email })
  async request(@Body() body: MagicLinkRequest, @Caller() caller: CallerContext): Promise<Message> {
    await this.links.request(caller, body.email, body.returnUrl);
    return { message: 'If this address has an account, a sign-in link is on its way.' };
  }

  @Post('login')
  @HttpCode(200)
  @AuthRateLimit('email-otp')
  async login(
    @Body() body: MagicLinkLogin,
    @Caller() caller: CallerContext,
    @Cookies() cookies: CookieJar,
  ): Promise<Message> {
    const user = await this.links.redeem(caller.realm.id, body.userId, body.token);
    if (!user) throw new ApiError(401, 'MagicLink.InvalidToken', 'This link has expired or has been used.');
    return this.signIn.complete(user, cookies, body.rememberMe);
  }
}
