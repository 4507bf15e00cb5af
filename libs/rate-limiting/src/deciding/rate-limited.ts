import { ApiError } from '#kernel';
import { describeWait } from '#views';

/** The loud refusal. It never tells how much is left, which would show other people's activity. */
export class RateLimited extends ApiError {
  constructor(
    private readonly policy: string,
    private readonly dimension: string,
    private readonly retryAfterSeconds: number,
  ) {
    super(429, 'rate_limited', `Too many attempts. Please try again in ${describeWait(retryAfterSeconds)}.`, {
      'Retry-After': String(retryAfterSeconds),
    });
  }

  override body(): Record<string, unknown> {
    const { policy, dimension, retryAfterSeconds } = this;
    return { error: this.code, policy, dimension, retryAfterSeconds };
  }
}
