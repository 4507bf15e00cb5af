import { Injectable, Logger } from '@nestjs/common';
import { Cron, CronExpression } from '@nestjs/schedule';
import { JobRunner, Retention } from '#database';
import { Clock, describeError, MINUTE } from '#kernel';
import { PostgresCounterRepository } from './counters/postgres-counter.repository.js';

export const SWEEP_JOB = 'pending-registration-sweep';
/** An instance whose clock is behind may still count on a counter that looks idle from here. */
const SKEW_ALLOWANCE_MS = MINUTE;

/** Prunes idle counters, and every table that another library has registered with `Retention`. */
@Injectable()
export class Sweep {
  private readonly logger = new Logger(Sweep.name);

  constructor(
    private readonly jobs: JobRunner,
    private readonly retention: Retention,
    counters: PostgresCounterRepository,
    clock: Clock,
  ) {
    retention.register('modgud_auth_rate_limit', () => counters.prune(clock.now() - SKEW_ALLOWANCE_MS));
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

  private async *pruneAll(): AsyncIterable<void> {
    const deleted: Record<string, number> = {};
    for (const [table, prune] of this.retention.pruners) {
      for await (const count of prune()) {
        deleted[table] = (deleted[table] ?? 0) + count;
        yield;
      }
    }
    this.logger.log({ job: SWEEP_JOB, deleted }, 'Sweep finished');
  }
}
