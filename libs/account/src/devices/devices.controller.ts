import { Delete, Get, Query } from '@nestjs/common';
import { AuthLog } from '#audit';
import type { Page } from '#database';
import { IdOf, PageQuery } from '#http';
import { Access, NoRateLimit, notFound } from '#kernel';
import { AccountController } from '../account-controller.js';
import type { Message } from '../answers.js';
import { CurrentSession } from '../sessions/access.guard.js';
import { Session } from '../sessions/session.entity.js';
import { CurrentVisit, eventOf, type Visit } from '../visit.js';
import { Devices, type DeviceView } from './devices.js';

@AccountController('devices')
@Access('signed-in')
@NoRateLimit('own-session')
export class DevicesController {
  constructor(
    private readonly devices: Devices,
    private readonly log: AuthLog,
  ) {}

  @Get()
  async list(
    @CurrentSession() { user }: Session,
    @CurrentVisit() visit: Visit,
    @Query() query: PageQuery,
  ): Promise<Page<DeviceView>> {
    return this.devices.list(user, query, await this.devices.recognise(visit));
  }

  @Delete()
  async forgetAll(@CurrentSession() { user }: Session, @CurrentVisit() visit: Visit): Promise<Message> {
    await this.devices.forgetAll(user);
    await this.log.recordFolded(eventOf(visit, 'account.devices_forgotten', user.id, 'all'));
    return { message: 'Your devices have been forgotten.' };
  }

  @Delete(':id')
  async forget(
    @CurrentSession() { user }: Session,
    @CurrentVisit() visit: Visit,
    @IdOf('Device') id: string,
  ): Promise<Message> {
    if (!(await this.devices.forget(user, id))) throw notFound('Device');
    await this.log.record(eventOf(visit, 'account.devices_forgotten', user.id, 'one'));
    return { message: 'The device has been forgotten.' };
  }
}
