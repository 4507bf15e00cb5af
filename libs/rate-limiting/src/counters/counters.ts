import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Clock, SHORT_CACHE_MS } from '#kernel';
import { counterKey, type Decider, type Decision, type Verdict } from './counter-store.js';
import { Failover } from './failover.js';
import { Pipeline } from './pipeline.js';

/** The capacities are part of it, so that a raised limit takes effect at once. */
function keyOf({ charges }: Decision): string {
  return charges.map((charge) => `${counterKey(charge)} ${charge.limit} ${charge.burst}`).join();
}

/** The way to the store: decisions go in batches, and a refusal that was just given is repeated from memory. */
@Injectable()
export class Counters implements Decider {
  private readonly pipeline = new Pipeline<Decision, Verdict>((decisions) => this.failover.decide(decisions));
  private readonly refusals = new LRUCache<string, Verdict>({ max: 10_000, ttl: SHORT_CACHE_MS });

  constructor(
    private readonly failover: Failover,
    private readonly clock: Clock,
  ) {}

  async decide(decision: Decision): Promise<Verdict> {
    const remembered = this.refusals.size > 0 ? this.refusals.get(keyOf(decision)) : undefined;
    if (remembered && Math.max(...remembered.roomAt) > this.clock.now()) return remembered;

    const verdict = await this.pipeline.add(decision);
    if (!verdict.admitted) this.refusals.set(keyOf(decision), verdict);
    return verdict;
  }

  forgetRefusals(): void {
    this.refusals.clear();
  }
}
