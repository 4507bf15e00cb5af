import { Get, Query, Req } from '@nestjs/common';
import type { Request } from 'express';
import { CurrentSite } from '#http';
import type { Site } from '#kernel';
import { Observer, RemoteAddress, Traffic, type TrafficReport } from '#rate-limiting';
import { AdminController } from '../admin-controller.js';
import { type Overview, Overviews } from './overviews.js';
import { TrafficQuery } from './rate-limits.bodies.js';

@AdminController('rate-limits')
export class OverviewController {
  constructor(
    private readonly overviews: Overviews,
    private readonly traffic: Traffic,
    private readonly observer: Observer,
    private readonly remoteAddress: RemoteAddress,
  ) {}

  @Get('overview')
  overview(@CurrentSite() { realm }: Site, @Req() request: Request): Promise<Overview> {
    // The admin usually comes through the same proxy as everyone else, and may be the first to.
    this.remoteAddress.watchForProxy(request);
    return this.overviews.of(realm);
  }

  @Get('traffic')
  async readTraffic(
    @CurrentSite() { realm }: Site,
    @Query() { minutes = 60, policy }: TrafficQuery,
  ): Promise<TrafficReport> {
    await this.observer.save();
    return this.traffic.ofLast(minutes, realm.id, policy);
  }
}
