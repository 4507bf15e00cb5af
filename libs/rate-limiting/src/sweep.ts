import { Injectable, Logger } from '@nestjs/common';
import { Cron, CronExpression } from '@nestjs/schedule';
import { JobRunner, Retention } from '#database';
import { Clock, describeError, MINUTE } from '#kernel';
import { type CounterHome, CounterHomes } from './counters/counter-homes.js';

export const SWEEP_JOB = 'pending-registration-sweep';
const COUNTERS = 'modgud_auth_rate_limit';
/** An instance whose clock is behind may still count on a counter that looks idle from here. */
const SKEW_ALLOWANCE_MS = MINUTE;

/** Prunes idle counters, and every table that another library has registered with `Retention`. */
@Injectable()
export class Sweep {
  private readonly logger = new Logger(Sweep.name);

  constructor(
    private readonly jobs: JobRunner,
    private readonly retention: Retention,
    private readonly homes: CounterHomes,
    private readonly clock: Clock,
  ) {
    retention.register(COUNTERS, () => this.pruneCounters(homes.main));
  }

  /** Every instance wakes on the hour. The first one sweeps, and the others find that it has been done. */
  @Cron(CronExpression.EVERY_HOUR, { name: SWEEP_JOB })
  async onTheHour(): Promise<void> {
    await this.run(30 * MINUTE).catch((error: unknown) => {
      this.logger.error({ job: SWEEP_JOB, cause: describeError(error) }, 'A scheduled job could not start');
    });
  }

  run(restMs = 0): Promise<boolean> {
    return this.jobs.run(SWEEP_JOB, () => this.pruneAll(), restMs);
  }

  /** What fails holds up nothing else, and is reported at the end. */
  private async *pruneAll(): AsyncIterable<void> {
    const elsewhere = this.homes.ofRealms.map((home) => [COUNTERS, () => this.pruneCounters(home)] as const);
    const deleted: Record<string, number> = {};
    const failures: string[] = [];
    for (const [table, prune] of [...this.retention.pruners, ...elsewhere]) {
      try {
        for await (const count of prune()) {
          deleted[table] = (deleted[table] ?? 0) + count;
          yield;
        }
      } catch (error) {
        failures.push(describeError(error));
        yield;
      }
    }
    if (failures.length > 0) throw new Error(failures.join('; '));
    this.logger.log({ job: SWEEP_JOB, deleted }, 'Sweep finished');
  }

  private pruneCounters({ store }: CounterHome): AsyncIterable<number> {
    return store.prune(this.clock.now() - SKEW_ALLOWANCE_MS);
  }
}
