import { Get, Query } from '@nestjs/common';
import { CurrentSite } from '#http';
import { notFound, type Site } from '#kernel';
import { type Advice, Adviser } from '#rate-limiting';
import { Applications } from '#realms';
import { AdminController } from '../admin-controller.js';
import { AdviceQuery } from './rate-limits.bodies.js';

@AdminController('rate-limits')
export class AdviceController {
  constructor(
    private readonly adviser: Adviser,
    private readonly applications: Applications,
  ) {}

  @Get('advice')
  async advise(
    @CurrentSite() { realm }: Site,
    @Query() { appId }: AdviceQuery,
  ): Promise<{ items: Advice[] }> {
    const applications = await this.applications.all(realm.id);
    const application = applications.find(({ id, slug }) => id === appId?.toLowerCase() || slug === appId);
    if (appId && !application) throw notFound('Application');
    return { items: await this.adviser.advise({ realm, application }, applications) };
  }
}
