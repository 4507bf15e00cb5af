import type { IncomingMessage } from 'node:http';
import { createParamDecorator, type ExecutionContext } from '@nestjs/common';
import type { Request } from 'express';
import { Attached, type Site } from '#kernel';

/** Filled by the host look-up, for every route that belongs to a realm. */
export const sites = new Attached<Site>();

export function siteOf(request: IncomingMessage): Site {
  const site = sites.get(request);
  if (!site) throw new Error('This route belongs to no realm.');
  return site;
}

export function requestOf(context: ExecutionContext): Request {
  return context.switchToHttp().getRequest<Request>();
}

export const CurrentSite = createParamDecorator((_: unknown, context): Site => siteOf(requestOf(context)));
