import { type Application, MINUTE, SECOND } from '#kernel';
import { idleAt, roomAt } from '../buckets/bucket.js';
import { counterName, limitsOf } from '../deciding/charges.js';
import { POLICIES, POLICY_NAMES, type PolicyName } from '../policies/policies.js';
import type { Dimension, Limit } from '../policies/rule.js';
import type { Layer } from '../settings/limit-settings.js';
import type { Limits } from '../settings/resolve.js';
import type { FoundCounter } from './counter-finder.js';

export interface Bucket {
  policy: PolicyName;
  dimension: Dimension;
  used: number;
  /** For a token bucket, its capacity. */
  limit: number;
  /** Given for a token bucket: how much it regains in a window. */
  refill?: number;
  windowMinutes: number;
  pool?: string;
  /** Whether it refuses now. A full bucket does not in `LogOnly`, for an allowlisted source, or as a signal. */
  blocked: boolean;
  /** Until it has room. */
  retryAfterSeconds: number;
  ruleFrom: Layer;
  /** Given where an application judges the counter otherwise than the realm does. */
  application?: string;
}

/** The rules of a realm or of one application. */
export interface Viewpoint {
  application?: Application;
  limits: Limits;
  layerOf: (policy: PolicyName, dimension: Dimension) => Layer;
  isSourceAllowlisted: boolean;
}

/** A counter stores no limit, so it is read through each rule that charges it: several, if it is a pool. */
export function describeCounter(
  counter: FoundCounter,
  viewpoint: Viewpoint,
  isPublicClient: boolean,
  now: number,
): Bucket[] {
  const [, dimension] = counter.name.split('/') as [string, Dimension];
  const { limits, application } = viewpoint;

  return POLICY_NAMES.flatMap((policy) => {
    const cells = limits.policies[policy];
    const cell =
      dimension === 'client' && isPublicClient && cells.publicClient?.enabled ? 'publicClient' : dimension;
    const rule = cells[cell];
    if (!rule?.enabled) return [];
    const isExempt = dimension.startsWith('source') && viewpoint.isSourceAllowlisted;
    const refuses =
      (limits.mode === 'Enforce' || POLICIES[policy].alwaysEnforced === true) &&
      !rule.signalOnly &&
      !isExempt;

    return limitsOf(rule)
      .filter((limit) => counterName(policy, dimension, limit, rule) === counter.name)
      .flatMap((limit) => {
        const state = stateOf(counter, limit, now);
        if (!state) return [];
        const { windowMinutes, pool } = limit;
        const blocked = refuses && state.retryAfterSeconds > 0;
        const ruleFrom = viewpoint.layerOf(policy, cell);
        return [
          {
            policy,
            dimension,
            ...state,
            windowMinutes,
            pool,
            blocked,
            ruleFrom,
            application: application?.slug,
          },
        ];
      });
  });
}

export function stateOf(
  counter: FoundCounter,
  { permitLimit, windowMinutes, burst }: Limit,
  now: number,
): Pick<Bucket, 'used' | 'limit' | 'refill' | 'retryAfterSeconds'> | undefined {
  const capacity = { limit: permitLimit, windowMs: windowMinutes * MINUTE, burst };
  if (idleAt(counter, capacity) <= now) return undefined;
  const debt = counter.used - Math.max(0, now - counter.at) * permitLimit;
  return {
    used: burst === undefined ? counter.used : Math.ceil(debt / capacity.windowMs),
    limit: burst ?? permitLimit,
    refill: burst && permitLimit,
    retryAfterSeconds: Math.max(0, Math.ceil((roomAt(counter, capacity) - now) / SECOND)),
  };
}
