import {
  type CallHandler,
  createParamDecorator,
  type ExecutionContext,
  Injectable,
  type NestInterceptor,
} from '@nestjs/common';
import type { Observable } from 'rxjs';
import { requestOf } from '#http';
import type { CallerContext } from '#kernel';
import { describeRequest } from '#telemetry';
import { CallerContextFactory } from './caller-context.factory.js';
import { published } from './published.js';

/** Hands the caller context, which the guard has built, to the handler and the log. */
@Injectable()
export class CallerContextInterceptor implements NestInterceptor {
  constructor(private readonly callers: CallerContextFactory) {}

  async intercept(context: ExecutionContext, next: CallHandler): Promise<Observable<unknown>> {
    const request = requestOf(context);
    const caller = await this.callers.of(request);
    published.set(request, caller);
    describeRequest(request, {
      realm: caller.realm.slug,
      application: caller.application?.slug,
      client: caller.client?.clientId,
    });
    return next.handle();
  }
}

export const Caller = createParamDecorator((_: unknown, context): CallerContext => {
  const caller = published.get(requestOf(context));
  if (!caller) throw new Error('@Caller() needs a route with @AuthRateLimit().');
  return caller;
});
