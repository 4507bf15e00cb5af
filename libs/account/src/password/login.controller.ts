import { Body, Controller, HttpCode, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { CookieJar, Cookies, Field, is, Optional } from '#http';
import { Access, ApiError, type CallerContext } from '#kernel';
import { AuthRateLimit, Caller } from '#rate-limiting';
import type { Message } from '../answers.js';
import { LoginThrottle } from '../login-throttle/login-throttle.js';
import { SignIn } from '../sessions/sign-in.js';
import { Users } from '../users/users.js';
import { PasswordHasher } from './password-hasher.js';

class PasswordLogin {
  @Field(is.identifier, { alias: 'email' }) userName!: string;
  @Field(is.password) password!: string;
  @Optional(is.boolean) rememberMe?: boolean;
}

@ApiTags('Account')
@Controller('api/account')
@Access('public')
export class LoginController {
  constructor(
    private readonly users: Users,
    private readonly hasher: PasswordHasher,
    private readonly throttle: LoginThrottle,
    private readonly signIn: SignIn,
  ) {}

  @Post('login')
  @HttpCode(200)
  @AuthRateLimit('login')
  async login(
    @Body() body: PasswordLogin,
    @Caller() caller: CallerContext,
    @Cookies() cookies: CookieJar,
  ): Promise<Message> {
    const user = await this.users.byIdentifier(caller.realm.id, body.userName);
    const isCorrect = await this.hasher.matches(body.password, user?.passwordHash);
    const isAdmitted = await this.throttle.admits(
      caller,
      user ? { userId: user.id } : body.userName,
      isCorrect,
    );
    if (!user || !isAdmitted) throw new ApiError(401, 'Account.InvalidCredentials', 'Invalid credentials');
    if (user.passwordHash && !this.hasher.isCurrent(user.passwordHash)) {
      await this.users.replacePasswordHash(user, await this.hasher.hash(body.password, user.id));
    }
    return this.signIn.complete(user, cookies, body.rememberMe);
  }
}
