import { Logger } from '@nestjs/common';
import type { Config } from '#config';
import { type Clock, describeError, SECOND, temporarilyUnavailable } from '#kernel';
import type { Incidents } from '../insight/incidents.js';
import type { LimiterMetrics } from '../metrics.js';
import type { CounterHome } from './counter-homes.js';
import type { Decision, Verdict } from './counter-store.js';
import { MemoryCounterStore } from './memory-counter-store.js';

/** Keeps the limiter from becoming the outage: while the store fails, counters of this process stand in. */
export class Failover {
  private readonly logger = new Logger(Failover.name);
  private readonly local = new MemoryCounterStore();
  /** While the store is taken to be down, the latest batch that had to do without it. */
  private missed?: readonly Decision[];
  private nextProbe?: NodeJS.Timeout;
  private stopping = false;

  constructor(
    private readonly home: CounterHome,
    private readonly config: Config,
    private readonly clock: Clock,
    private readonly metrics: LimiterMetrics,
    private readonly incidents: Incidents,
  ) {}

  async decide(decisions: readonly Decision[]): Promise<Verdict[]> {
    const verdicts = this.missed ? undefined : await this.tryStore('decide', decisions);
    if (verdicts) return verdicts;

    if (!this.missed) this.probeSoon();
    this.missed = decisions;
    this.metrics.withoutStore.inc(decisions.length);
    const realmIds = new Set(decisions.flatMap(({ charges }) => charges.map(({ realmId }) => realmId)));
    for (const realmId of realmIds) this.incidents.note(realmId, 'store-failure');
    if (this.config.onStoreFailure === 'closed') {
      throw temporarilyUnavailable('Rate limits cannot be checked at the moment. Please try again.');
    }
    return this.local.decide(decisions, this.clock.now());
  }

  stop(): void {
    this.stopping = true;
    clearTimeout(this.nextProbe);
  }

  /** On a timer, not on a request: else the first request after a quiet spell would pay for an outage long over. */
  private probeSoon(): void {
    if (!this.stopping) this.nextProbe = setTimeout(() => void this.probe(), SECOND).unref();
  }

  /** Takes the locks that real decisions need, but spends nothing. */
  private async probe(): Promise<void> {
    const free = (this.missed ?? []).map(({ charges }): Decision => ({ charges, cost: 0 }));
    if (!(await this.tryStore('decideBatch', free))) return this.probeSoon();
    this.missed = undefined;
    this.logger.log({ realm: this.home.realm }, 'The counter store is back');
  }

  private async tryStore(
    way: 'decide' | 'decideBatch',
    decisions: readonly Decision[],
  ): Promise<Verdict[] | undefined> {
    const stopTimer = this.metrics.storeLatency.startTimer();
    try {
      return await this.home.store[way](decisions, this.clock.now());
    } catch (error) {
      this.metrics.storeFailures.inc();
      const fields = {
        realm: this.home.realm,
        cause: describeError(error),
        onStoreFailure: this.config.onStoreFailure,
      };
      this.logger.error(fields, 'The counter store failed');
      return undefined;
    } finally {
      stopTimer();
    }
  }
}
