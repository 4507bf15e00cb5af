import { Injectable, Logger } from '@nestjs/common';
import { Config } from '#config';
import { Clock, describeError, SECOND, temporarilyUnavailable } from '#kernel';
import { LimiterMetrics } from '../metrics.js';
import type { Decision, Verdict } from './counter-store.js';
import { MemoryCounterStore } from './memory-counter-store.js';
import { PostgresCounterRepository } from './postgres-counter.repository.js';

/** Keeps the limiter from becoming the outage: while the store fails, counters of this process stand in. */
@Injectable()
export class Failover {
  private readonly logger = new Logger(Failover.name);
  private readonly local = new MemoryCounterStore();
  /** Set while the store is taken to be down. */
  private outage?: { triedAt: number; isProbing: boolean };

  constructor(
    private readonly store: PostgresCounterRepository,
    private readonly config: Config,
    private readonly clock: Clock,
    private readonly metrics: LimiterMetrics,
  ) {}

  async decide(decisions: readonly Decision[]): Promise<Verdict[]> {
    if (this.outage) this.probe(decisions);
    const verdicts = this.outage ? undefined : await this.tryStore(decisions);
    if (verdicts) return verdicts;

    this.metrics.withoutStore.inc(decisions.length);
    if (this.config.onStoreFailure === 'closed') {
      throw temporarilyUnavailable('Rate limits cannot be checked at the moment. Please try again.');
    }
    return this.local.decide(decisions, this.clock.now());
  }

  /** Tries the store again about once a second, in the background and at no cost. */
  private probe(decisions: readonly Decision[]): void {
    if (!this.outage || this.outage.isProbing || Math.abs(this.clock.now() - this.outage.triedAt) < SECOND)
      return;
    this.outage.isProbing = true;
    void this.tryStore(decisions.map(({ charges }) => ({ charges, cost: 0 })));
  }

  private async tryStore(decisions: readonly Decision[]): Promise<Verdict[] | undefined> {
    const stopTimer = this.metrics.storeLatency.startTimer();
    try {
      const verdicts = await this.store.decide(decisions, this.clock.now());
      if (this.outage) this.logger.log('The counter store is back');
      this.outage = undefined;
      return verdicts;
    } catch (error) {
      this.metrics.storeFailures.inc();
      const fields = { cause: describeError(error), onStoreFailure: this.config.onStoreFailure };
      this.logger.error(fields, 'The counter store failed');
      this.outage = { triedAt: this.clock.now(), isProbing: false };
      return undefined;
    } finally {
      stopTimer();
    }
  }
}
