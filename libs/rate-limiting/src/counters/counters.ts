import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Config } from '#config';
import { Clock, SHORT_CACHE_MS } from '#kernel';
import { GLOBAL_SCOPE } from '../deciding/charges.js';
import { Incidents } from '../insight/incidents.js';
import { LimiterMetrics } from '../metrics.js';
import { type CounterHome, CounterHomes } from './counter-homes.js';
import { counterKey, type Decider, type Decision, type Verdict } from './counter-store.js';
import { Failover } from './failover.js';
import { Pipeline } from './pipeline.js';

/** The capacities are part of it, so that a raised limit takes effect at once. */
function keyOf({ charges }: Decision): string {
  return charges.map((charge) => `${counterKey(charge)} ${charge.limit} ${charge.burst}`).join();
}

interface Way {
  pipeline: Pipeline<Decision, Verdict>;
  failover: Failover;
}

/** The way to the store: decisions go in batches, and a refusal that was just given is repeated from memory. */
@Injectable()
export class Counters implements Decider, OnModuleDestroy {
  /** One for each database, so that a slow or failing one holds up no other. */
  private readonly ways = new Map<CounterHome, Way>();
  private readonly refusals = new LRUCache<string, Verdict>({ max: 10_000, ttl: SHORT_CACHE_MS });

  constructor(
    private readonly homes: CounterHomes,
    private readonly config: Config,
    private readonly clock: Clock,
    private readonly metrics: LimiterMetrics,
    private readonly incidents: Incidents,
  ) {}

  async decide(decision: Decision): Promise<Verdict> {
    const remembered = this.refusals.size > 0 ? this.refusals.get(keyOf(decision)) : undefined;
    if (remembered && Math.max(...remembered.roomAt) > this.clock.now()) return remembered;

    // All charges of a decision are of one realm.
    const home = this.homes.of(decision.charges[0]?.realmId ?? GLOBAL_SCOPE);
    const verdict = await this.wayTo(home instanceof Promise ? await home : home).pipeline.add(decision);
    if (!verdict.admitted) this.refusals.set(keyOf(decision), verdict);
    return verdict;
  }

  forgetRefusals(): void {
    this.refusals.clear();
  }

  onModuleDestroy(): void {
    for (const { failover } of this.ways.values()) failover.stop();
  }

  private wayTo(home: CounterHome): Way {
    let way = this.ways.get(home);
    if (!way) {
      const failover = new Failover(home, this.config, this.clock, this.metrics, this.incidents);
      way = { failover, pipeline: new Pipeline((decisions) => failover.decide(decisions)) };
      this.ways.set(home, way);
    }
    return way;
  }
}
