import { Body, Controller, HttpCode, Post, UseGuards } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { CookieJar, Cookies } from '#http';
import { Access, ApiError, type CallerContext } from '#kernel';
import { AuthRateLimit, Caller } from '#rate-limiting';
import type { Message } from '../answers.js';
import { NativeGrantsGuard } from '../feature.guard.js';
import { SignIn } from '../sessions/sign-in.js';
import { CodeLogin, CodeRequest } from './otp.bodies.js';
import { SignInCodes } from './sign-in-codes.js';

const CODE_REQUESTED: Message = { message: 'If this address can sign in, a code is on its way.' };

@ApiTags('Account')
@Controller('api/account/passwordless-otp')
@Access('public')
export class OtpController {
  constructor(
    private readonly codes: SignInCodes,
    private readonly signIn: SignIn,
  ) {}

  @Post('request')
  @HttpCode(200)
  @AuthRateLimit('native-otp', { target: (body: CodeRequest) => body.email })
  async request(@Body() body: CodeRequest, @Caller() caller: CallerContext): Promise<Message> {
    await this.codes.request(body, caller);
    return CODE_REQUESTED;
  }

  @Post('login')
  @HttpCode(200)
  @AuthRateLimit('email-otp', { target: (body: CodeLogin) => body.email })
  async login(
    @Body() body: CodeLogin,
    @Caller() caller: CallerContext,
    @Cookies() cookies: CookieJar,
  ): Promise<Message> {
    const user = await this.codes.redeem(caller.realm, body.email, body.code);
    if (!user) throw new ApiError(400, 'PasswordlessOtp.InvalidCode', 'The code is wrong, used or expired.');
    return this.signIn.complete(user, cookies, body.rememberMe);
  }
}

@ApiTags('Account')
@Controller('api/account/native')
@Access('public')
@UseGuards(NativeGrantsGuard)
export class NativeOtpController {
  constructor(private readonly codes: SignInCodes) {}

  @Post(['otp/request', 'register'])
  @HttpCode(200)
  @AuthRateLimit('native-otp', { target: (body: CodeRequest) => body.email })
  async request(@Body() body: CodeRequest, @Caller() caller: CallerContext): Promise<Message> {
    await this.codes.request(body, caller);
    return CODE_REQUESTED;
  }
}
