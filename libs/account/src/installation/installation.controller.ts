import { Body, Controller, Get, HttpCode, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { AuthLog } from '#audit';
import { Config } from '#config';
import { Access, NoRateLimit } from '#kernel';
import { AuthRateLimit } from '#rate-limiting';
import { CurrentVisit, eventOf, type Visit } from '../visit.js';
import { Installation } from './installation.js';
import { InstallRequest, InstallToken } from './installation.bodies.js';

@ApiTags('Installation')
@Controller('api/install')
@Access('public')
export class InstallationController {
  constructor(
    private readonly installation: Installation,
    private readonly config: Config,
    private readonly log: AuthLog,
  ) {}

  @Get('status')
  @NoRateLimit('read-only')
  async status(): Promise<{ isInitialized: boolean }> {
    return { isInitialized: await this.installation.isInitialized() };
  }

  @Post('validate')
  @HttpCode(200)
  @AuthRateLimit('bootstrap')
  async validate(@Body() { token }: InstallToken): Promise<{ valid: true }> {
    await this.installation.validate(token);
    return { valid: true };
  }

  @Post('complete')
  @HttpCode(200)
  @AuthRateLimit('bootstrap')
  async complete(
    @Body() body: InstallRequest,
    @CurrentVisit() { ipAddress }: Visit,
  ): Promise<{ realmSlug: string; loginUrl: string }> {
    const { realm, adminId } = await this.installation.complete(body);
    await this.log.record(
      eventOf({ realm, ipAddress }, 'account.became_first_admin', adminId, 'installation'),
    );
    return { realmSlug: realm.slug, loginUrl: `${this.config.publicUrl.origin}/login` };
  }
}
