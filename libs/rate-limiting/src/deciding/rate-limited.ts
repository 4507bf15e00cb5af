import type { Challenge } from 'altcha-lib';
import { ApiError } from '#kernel';
import { describeWait } from '#views';
import type { Switches } from '../policies/presets.js';
import { type FullCounter, secondsToWait } from './outcome.js';

/** The loud refusal. It never tells how much is left, which would show other people's activity. */
export class RateLimited extends ApiError {
  constructor(
    private readonly policy: string,
    private readonly refusedBy: FullCounter,
    private readonly protocolStyle: Switches['protocolErrorStyle'],
    private readonly challenge?: Challenge,
  ) {
    const retryAfterSeconds = secondsToWait(refusedBy);
    super(429, 'rate_limited', `Too many attempts. Please try again in ${describeWait(retryAfterSeconds)}.`, {
      'Retry-After': String(retryAfterSeconds),
    });
  }

  override body(): Record<string, unknown> {
    return this.policy.startsWith('provider-') ? this.protocolBody() : this.fullBody();
  }

  override protocolBody(): Record<string, unknown> {
    return this.protocolStyle === 'slow_down' ? { error: 'slow_down' } : this.fullBody();
  }

  private fullBody(): Record<string, unknown> {
    const { policy, refusedBy, challenge } = this;
    const { dimension } = refusedBy;
    return { error: this.code, policy, dimension, retryAfterSeconds: secondsToWait(refusedBy), challenge };
  }
}
