import { Controller, Get, Post, Req, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { Request, Response } from 'express';
import { CurrentSite } from '#http';
import { Access, NoRateLimit, type Site } from '#kernel';
import { SigningKeys } from '../keys/signing-keys.js';
import { Providers } from '../provider/providers.js';

@ApiTags('OAuth')
@Controller()
@Access('public')
export class OpenEndpointsController {
  constructor(
    private readonly providers: Providers,
    private readonly keys: SigningKeys,
  ) {}

  @Get(['.well-known/openid-configuration', '.well-known/oauth-authorization-server'])
  @NoRateLimit('read-only')
  discovery(
    @Req() request: Request,
    @Res() response: Response,
    @CurrentSite() { issuer }: Site,
  ): Promise<void> {
    return this.providers.handOver(request, response, { origin: issuer });
  }

  @Get('.well-known/jwks')
  @NoRateLimit('read-only')
  async jwks(
    @Req() request: Request,
    @Res() response: Response,
    @CurrentSite() { realm }: Site,
  ): Promise<void> {
    await this.providers.handOver(request, response, { keys: await this.keys.load(realm.id) });
  }

  @Get('connect/userinfo')
  @NoRateLimit('token-holder')
  userinfo(@Req() request: Request, @Res() response: Response): Promise<void> {
    return this.providers.handOver(request, response);
  }

  @Post('connect/userinfo')
  @NoRateLimit('token-holder')
  userinfoByPost(@Req() request: Request, @Res() response: Response): Promise<void> {
    return this.providers.handOver(request, response);
  }
}
