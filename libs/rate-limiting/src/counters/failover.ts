import { Injectable, Logger, type OnModuleDestroy } from '@nestjs/common';
import { Config } from '#config';
import { Clock, describeError, SECOND, temporarilyUnavailable } from '#kernel';
import { Incidents } from '../insight/incidents.js';
import { LimiterMetrics } from '../metrics.js';
import type { Decision, Verdict } from './counter-store.js';
import { MemoryCounterStore } from './memory-counter-store.js';
import { PostgresCounterRepository } from './postgres-counter.repository.js';

/** Keeps the limiter from becoming the outage: while the store fails, counters of this process stand in. */
@Injectable()
export class Failover implements OnModuleDestroy {
  private readonly logger = new Logger(Failover.name);
  private readonly local = new MemoryCounterStore();
  /** While the store is taken to be down, the latest batch that had to do without it. */
  private missed?: readonly Decision[];
  private nextProbe?: NodeJS.Timeout;
  private stopping = false;

  constructor(
    private readonly store: PostgresCounterRepository,
    private readonly config: Config,
    private readonly clock: Clock,
    private readonly metrics: LimiterMetrics,
    private readonly incidents: Incidents,
  ) {}

  async decide(decisions: readonly Decision[]): Promise<Verdict[]> {
    const verdicts = this.missed ? undefined : await this.tryStore(decisions);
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

  onModuleDestroy(): void {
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
    if (!(await this.tryStore(free))) return this.probeSoon();
    this.missed = undefined;
    this.logger.log('The counter store is back');
  }

  private async tryStore(decisions: readonly Decision[]): Promise<Verdict[] | undefined> {
    const stopTimer = this.metrics.storeLatency.startTimer();
    try {
      return await this.store.decide(decisions, this.clock.now());
    } catch (error) {
      this.metrics.storeFailures.inc();
      const fields = { cause: describeError(error), onStoreFailure: this.config.onStoreFailure };
      this.logger.error(fields, 'The counter store failed');
      return undefined;
    } finally {
      stopTimer();
    }
  }
}
