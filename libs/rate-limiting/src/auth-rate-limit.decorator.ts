import { applyDecorators, UseGuards, UseInterceptors } from '@nestjs/common';
import { AuthRateLimitGuard } from './auth-rate-limit.guard.js';
import { CallerContextInterceptor } from './caller-context/caller-context.interceptor.js';
import { DeclaredPolicy, type PolicyOptions } from './declared-policy.js';
import { describePolicy } from './open-api.js';
import type { PolicyName } from './policies/policies.js';

/** Puts a route under a policy, and gives its handler a `@Caller()`. */
export function AuthRateLimit<Body>(policy: PolicyName, options: PolicyOptions<Body> = {}): MethodDecorator {
  return applyDecorators(
    DeclaredPolicy({ policy, ...options }),
    UseGuards(AuthRateLimitGuard),
    UseInterceptors(CallerContextInterceptor),
    ...describePolicy(policy),
  );
}
