import { Get, Query } from '@nestjs/common';
import { type AuthEvent, AuthLog, type AuthLogItem } from '#audit';
import type { Page } from '#database';
import { type FieldType, CurrentSite, is, Optional, PageQuery } from '#http';
import { IpAddress, type Site } from '#kernel';
import { AdminController } from '../admin-controller.js';

const address = is.textThat(
  'an IP address',
  45,
  (text) => IpAddress.parse(text) !== undefined,
  (text) => IpAddress.parse(text.trim())?.toString() ?? text,
);

/** A form sends the filters that were left blank, too. */
function orBlank(type: FieldType): FieldType {
  return { ...type, accepts: (value) => value === '' || type.accepts(value) };
}

class AuthLogQuery extends PageQuery {
  @Optional(orBlank(is.name(128))) eventType?: AuthEvent['eventType'];
  @Optional(orBlank(is.uuid)) userId?: string;
  @Optional(orBlank(address)) ipAddress?: string;
  @Optional(orBlank(is.instant)) from?: string;
  @Optional(orBlank(is.instant)) to?: string;
}

@AdminController('auth-log')
export class AuthLogController {
  constructor(private readonly log: AuthLog) {}

  @Get()
  list(@CurrentSite() { realm }: Site, @Query() query: AuthLogQuery): Promise<Page<AuthLogItem>> {
    return this.log.list(realm.id, query);
  }
}
