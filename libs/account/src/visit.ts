import { createParamDecorator, Injectable, type PipeTransform } from '@nestjs/common';
import type { Request } from 'express';
import type { AuthEvent } from '#audit';
import { CookieJar, requestOf, siteOf } from '#http';
import type { Site } from '#kernel';
import { RemoteAddress } from '#rate-limiting';

const LONGEST_USER_AGENT = 256;

/** The browser or app at the other end of a request. */
export interface Visit extends Site {
  cookies: CookieJar;
  /** `Auth-Device`, which stands for the device cookie where there are no cookies. */
  deviceHeader?: string;
  ipAddress: string;
  userAgent?: string;
}

@Injectable()
export class Visits implements PipeTransform<Request, Visit> {
  constructor(private readonly addresses: RemoteAddress) {}

  transform(request: Request): Visit {
    return {
      ...siteOf(request),
      cookies: new CookieJar(request),
      deviceHeader: request.get('auth-device'),
      ipAddress: this.addresses.forAudit(request).toString(),
      userAgent: request.get('user-agent')?.slice(0, LONGEST_USER_AGENT),
    };
  }
}

const TheRequest = createParamDecorator((_: unknown, context): Request => requestOf(context));

export const CurrentVisit = (): ParameterDecorator => TheRequest(Visits);

export function eventOf(
  { realm, ipAddress }: Pick<Visit, 'realm' | 'ipAddress'>,
  eventType: AuthEvent['eventType'],
  userId?: string,
  reasonCode?: string,
): AuthEvent {
  return { realmId: realm.id, eventType, userId, ipAddress, reasonCode };
}
