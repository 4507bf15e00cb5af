import { Body, Controller, HttpCode, Post, Req, UseGuards } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { Request } from 'express';
import {
  challengeOf,
  CurrentVisit,
  NativeGrantsGuard,
  NewPasskey,
  Notices,
  PasskeyEnrolment,
  PasskeySignIn,
  type PasskeyView,
  type Visit,
} from '#account';
import { Field, is, nested, Optional } from '#http';
import { Access } from '#kernel';
import { AuthRateLimit } from '#rate-limiting';
import { claimedClient, OptionalClientGuard } from '../endpoints/client.guard.js';
import { invalidRequest } from '../oauth-error.js';
import { enrollingUserOf, EnrolmentGuard } from './enrolment.guard.js';

interface Begun {
  ceremonyId: string;
  options: { challenge: string };
}

class BeginRequest {
  @Optional(is.identifier) userName?: string;
}

class Enrolment {
  @Field(is.token, { alias: 'ceremony_id' }) ceremonyId!: string;
  @Field(nested(NewPasskey), { alias: 'credential' }) attestation!: NewPasskey;
}

const begun = (options: { challenge: string }): Begun => ({ ceremonyId: options.challenge, options });

// Decorators apply from the bottom up, so each route's own guard runs before its budget is spent.
@ApiTags('OAuth')
@Controller('connect/passkey')
@Access('public')
@UseGuards(NativeGrantsGuard)
export class PasskeyEndpointsController {
  constructor(
    private readonly signIn: PasskeySignIn,
    private readonly enrolment: PasskeyEnrolment,
    private readonly notices: Notices,
  ) {}

  @Post('begin')
  @HttpCode(200)
  @AuthRateLimit('passkey-begin', { ...claimedClient, target: (body: BeginRequest) => body.userName })
  @UseGuards(OptionalClientGuard)
  async begin(@Body() _body: BeginRequest, @CurrentVisit() { realm }: Visit): Promise<Begun> {
    return begun(await this.signIn.begin(realm));
  }

  @Post('enroll/begin')
  @HttpCode(200)
  @AuthRateLimit('passkey-begin', {
    ...claimedClient,
    target: (_body, request) => ({ userId: enrollingUserOf(request).id }),
  })
  @UseGuards(EnrolmentGuard, OptionalClientGuard)
  async beginEnrolment(@Req() request: Request, @CurrentVisit() { realm }: Visit): Promise<Begun> {
    return begun(await this.enrolment.begin(enrollingUserOf(request), realm));
  }

  @Post('enroll')
  @HttpCode(200)
  @AuthRateLimit('passkey-begin')
  @UseGuards(EnrolmentGuard, OptionalClientGuard)
  async enrol(
    @Body() body: Enrolment,
    @Req() request: Request,
    @CurrentVisit() visit: Visit,
  ): Promise<PasskeyView> {
    if (challengeOf(body.attestation) !== body.ceremonyId)
      throw invalidRequest('The attestation answers another ceremony.');
    const user = enrollingUserOf(request);
    const passkey = await this.enrolment.finish(user, visit.realm, body.attestation);
    await this.notices.credentialChanged(user, 'passkey_added', visit);
    return passkey;
  }
}
