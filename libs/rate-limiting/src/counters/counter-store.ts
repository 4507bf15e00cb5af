import type { Capacity } from '../buckets/bucket.js';

/** One counter, and the capacity by which this request is judged. */
export interface Charge extends Capacity {
  realmId: string;
  /** A keyed hash, the same in every policy. */
  subject: string;
  /** Policy or pool, dimension, kind and window. The limit is no part of it, so changing that keeps the count. */
  name: string;
  /** For a part of a fixed window: its window begins and ends with that of the charge before it. */
  opensWithPrevious?: boolean;
}

export interface Decision {
  /** Each names a different counter. */
  charges: readonly Charge[];
  /** Cost 0 is refused just as cost 1 is, but spends nothing. */
  cost: 0 | 1;
}

export interface Verdict {
  admitted: boolean;
  /** For each charge, when it has room again after this decision. A time that is not in the future means now. */
  roomAt: readonly number[];
  /** For each charge, its counter's `used` after this decision has spent in it, else 0. */
  used: readonly number[];
}

/** What the evaluator needs of its counters. */
export interface Decider {
  decide(decision: Decision): Promise<Verdict>;
}

export interface CounterStore {
  /**
   * Decides in order, except that what is refused whatever the batch spends may be judged first.
   * A decision spends in all of its counters or in none, and a refused one leaves no trace.
   */
  decide(decisions: readonly Decision[], now: number): Promise<Verdict[]>;
  /** Deletes the counters that were idle by `before`. Yields how many, a small batch at a time. */
  prune(before: number): AsyncIterable<number> | Iterable<number>;
}

export function counterKey({ realmId, subject, name }: Charge): string {
  return `${realmId} ${subject} ${name}`;
}
