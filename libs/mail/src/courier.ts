import { Injectable, Logger } from '@nestjs/common';
import { InjectMetric } from '@willsoto/nestjs-prometheus';
import { Counter } from 'prom-client';
import { Clock, describeError, foldAliases, SECOND } from '#kernel';
import { Directory } from '#realms';
import { Outbox } from './outbox.js';
import { type Job, OutboxRepository } from './outbox.repository.js';
import { isPermanentRefusal, Transport } from './transport.js';
import { Turns } from './turns.js';

export const MAIL_ATTEMPTS = 'gjallar_mail_attempts_total';
const LONGEST_RETRY_DELAY_MS = 30 * SECOND;
const STUCK_AFTER_MS = 2 * SECOND;

/** One attempt at one job. A failure stays with its job, so a bad recipient holds up no other. */
@Injectable()
export class Courier {
  private readonly logger = new Logger(Courier.name);
  /** By inbox, so that one on which the server hangs ties up one connection, and not all. */
  private readonly turns = new Turns(this.transport.width, STUCK_AFTER_MS);

  constructor(
    private readonly outbox: Outbox,
    private readonly repository: OutboxRepository,
    private readonly transport: Transport,
    private readonly directory: Directory,
    private readonly clock: Clock,
    @InjectMetric(MAIL_ATTEMPTS) private readonly attempts: Counter<'outcome'>,
  ) {}

  /** Calls `release` once the lease is no longer needed. */
  async attempt(job: Job, release: () => void): Promise<void> {
    try {
      const outcome = await this.deliver(job);
      this.attempts.inc({ outcome });
      if (outcome === 'postponed') await this.retryLater(job, release);
      else if (outcome !== 'taken-over') await this.repository.removals.add(job.id);
    } catch (error) {
      const outcome = isPermanentRefusal(error) ? 'refused' : 'deferred';
      this.attempts.inc({ outcome });
      // A server's answer often repeats the recipient.
      const cause = describeError(error).replace(/\S*@\S*/g, '[address]');
      this.logger.warn(
        { job: job.id, kind: job.kind, attempt: job.attempts, outcome, cause },
        'Mail was not sent',
      );
      if (outcome === 'refused') await this.repository.removals.add(job.id);
      else await this.retryLater(job, release);
    }
  }

  private retryLater(job: Job, release: () => void): Promise<void> {
    release();
    return this.repository.retryIn(job, Math.min(2 ** (job.attempts - 1) * SECOND, LONGEST_RETRY_DELAY_MS));
  }

  private async deliver(job: Job): Promise<'sent' | 'expired' | 'none' | 'taken-over' | 'postponed'> {
    if (job.expiresAt <= this.clock.date()) return this.dropExpired(job);
    const mail = await this.outbox.mailOf(job);
    if (typeof mail === 'string') return mail;
    // Looked up now, so that no row of the queue carries a logo.
    const branding = (await this.directory.realm(job.realmId))?.settings.branding;
    return this.turns.take(foldAliases(mail.to), async () => {
      // Behind a slow server, the wait for a connection can outlast the proof.
      if (mail.expiresAt <= this.clock.date()) return this.dropExpired(job);
      await this.transport.send({ id: job.id, to: mail.to, letter: mail.letter, branding });
      return 'sent';
    });
  }

  private dropExpired({ id, kind }: Job): 'expired' {
    this.logger.warn({ job: id, kind }, 'Mail was dropped, since it expired before it could be sent');
    return 'expired';
  }
}
