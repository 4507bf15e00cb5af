import { Body } from '@nestjs/common';
import type { Request } from 'express';
import { AuthLog } from '#audit';
import { Field, is } from '#http';
import { Access, type CallerContext } from '#kernel';
import { AuthRateLimit, Caller } from '#rate-limiting';
import { AccountController, Action } from '../account-controller.js';
import { invalidLink, type Message } from '../answers.js';
import { CurrentSession, sessionOf } from '../sessions/access.guard.js';
import { Session } from '../sessions/session.entity.js';
import { CurrentVisit, eventOf, type Visit } from '../visit.js';
import { AddressVerification } from './address-verification.js';

class VerificationProof {
  @Field(is.token) token!: string;
}

@AccountController('email')
export class VerificationController {
  constructor(
    private readonly verification: AddressVerification,
    private readonly log: AuthLog,
  ) {}

  @Action('send-verification')
  @Access('signed-in')
  @AuthRateLimit('email-verification', { target: (_body, request: Request) => sessionOf(request).user.email })
  async send(@CurrentSession() { user }: Session, @Caller() caller: CallerContext): Promise<Message> {
    await this.verification.request(user, caller);
    return { message: 'A verification link is on its way.' };
  }

  @Action('verify')
  @Access('public')
  @AuthRateLimit('email-otp')
  async verify(@Body() { token }: VerificationProof, @CurrentVisit() visit: Visit): Promise<Message> {
    const user = await this.verification.redeem(visit.realm.id, token);
    if (!user) throw invalidLink('EmailVerification');
    await this.log.record(eventOf(visit, 'account.email_verified', user.id));
    return { message: 'Your address is verified.' };
  }
}
