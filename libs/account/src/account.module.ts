import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { Retention, type Schema } from '#database';
import { MailModule } from '#mail';
import { RateLimitingModule } from '#rate-limiting';
import { RealmsModule } from '#realms';
import { accountMigration } from './account.migration.js';
import { Installation } from './installation/installation.js';
import { InstallationController } from './installation/installation.controller.js';
import { loginMetricProviders, LoginThrottle } from './login-throttle/login-throttle.js';
import { MagicLinkController } from './magic-link/magic-link.controller.js';
import { MagicLinks } from './magic-link/magic-links.js';
import { NativeOtpController, OtpController } from './otp/otp.controller.js';
import { SignInCodes } from './otp/sign-in-codes.js';
import { LoginController } from './password/login.controller.js';
import { PasswordHasher } from './password/password-hasher.js';
import { Proofs } from './proofs/proofs.js';
import { SignUpGate } from './registration/sign-up-gate.js';
import { SessionController } from './sessions/session.controller.js';
import { Session } from './sessions/session.entity.js';
import { Sessions } from './sessions/sessions.js';
import { SignIn } from './sessions/sign-in.js';
import { User } from './users/user.entity.js';
import { Users } from './users/users.js';

export const accountSchema: Schema = { entities: [User, Session], migrations: [accountMigration] };

const SHARED = [Installation, PasswordHasher, Sessions, Users];

@Module({
  imports: [TypeOrmModule.forFeature(accountSchema.entities), MailModule, RateLimitingModule, RealmsModule],
  controllers: [
    InstallationController,
    LoginController,
    MagicLinkController,
    NativeOtpController,
    OtpController,
    SessionController,
  ],
  providers: [
    ...SHARED,
    ...loginMetricProviders,
    LoginThrottle,
    MagicLinks,
    Proofs,
    SignIn,
    SignInCodes,
    SignUpGate,
  ],
  exports: SHARED,
})
export class AccountModule {
  constructor(retention: Retention) {
    retention.expire('proof');
    retention.expire('session');
  }
}
