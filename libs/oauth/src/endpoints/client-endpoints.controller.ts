import { Controller, Post, Req, Res, UseGuards } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { Request, Response } from 'express';
import { DEVICE_GRANT } from '#clients';
import { Access, ApiError, type CallerContext, normaliseIdentifier } from '#kernel';
import { Admission, AuthRateLimit, Caller } from '#rate-limiting';
import { OTP_GRANT } from '../native/otp-grant.js';
import { Providers } from '../provider/providers.js';
import { claimedClient, clientCalling, ClientGuard } from './client.guard.js';
import { parametersOf, requireStorable } from './parameters.js';
import { ServiceTokens } from './service-tokens.js';

/** In order: who the client is (`client-secret`), the forwarder rules, the route's budget, and only then the protocol. */
@ApiTags('OAuth')
@Controller('connect')
@Access('public')
@UseGuards(ClientGuard)
export class ClientEndpointsController {
  constructor(
    private readonly providers: Providers,
    private readonly serviceTokens: ServiceTokens,
    private readonly admission: Admission,
  ) {}

  @Post('token')
  @AuthRateLimit('oauth-token', {
    ...claimedClient,
    instead: (request) => (parametersOf(request).grant_type === DEVICE_GRANT ? 'device-poll' : undefined),
  })
  async token(
    @Req() request: Request,
    @Res() response: Response,
    @Caller() caller: CallerContext,
  ): Promise<void> {
    const { grant_type: grant = '', username } = parametersOf(request);
    const client = clientCalling(request);
    if (client.allowedGrantTypes.includes(grant)) {
      if (grant === 'client_credentials') return this.serviceTokens.grant(client, request, response);
      if (grant === OTP_GRANT && username && caller.realm.settings.nativeGrants.enabled) {
        await this.admission.require(request, caller, 'email-otp', { target: normaliseIdentifier(username) });
      }
    }
    await this.providers.handOver(request, response);
  }

  @Post('par')
  @AuthRateLimit('oauth-authorize')
  pushAuthorization(@Req() request: Request, @Res() response: Response): Promise<void> {
    requireGrant(request, 'authorization_code');
    requireStorable(request);
    return this.providers.handOver(request, response);
  }

  @Post('device')
  @AuthRateLimit('device-authorization')
  authorizeDevice(@Req() request: Request, @Res() response: Response): Promise<void> {
    requireGrant(request, DEVICE_GRANT);
    requireStorable(request);
    return this.providers.handOver(request, response);
  }

  @Post('introspect')
  @AuthRateLimit('oauth-introspect', claimedClient)
  introspect(@Req() request: Request, @Res() response: Response): Promise<void> {
    return this.providers.handOver(request, response);
  }

  @Post('revoke')
  @AuthRateLimit('oauth-revoke', claimedClient)
  revoke(@Req() request: Request, @Res() response: Response): Promise<void> {
    return this.providers.handOver(request, response);
  }
}

function requireGrant(request: Request, grant: string): void {
  if (clientCalling(request).allowedGrantTypes.includes(grant)) return;
  throw new ApiError(400, 'unauthorized_client', `This client does not have the grant ${grant}.`);
}
