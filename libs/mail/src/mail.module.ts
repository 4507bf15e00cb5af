import { Module } from '@nestjs/common';
import { makeCounterProvider, makeGaugeProvider } from '@willsoto/nestjs-prometheus';
import type { Gauge } from 'prom-client';
import { Config } from '#config';
import { Retention, type Schema } from '#database';
import { Clock } from '#kernel';
import { RealmsModule } from '#realms';
import { Courier, MAIL_ATTEMPTS } from './courier.js';
import { MailQueue } from './mail-queue.js';
import { Outbox } from './outbox.js';
import { outboxMigration } from './outbox.migration.js';
import { OutboxRepository } from './outbox.repository.js';
import { OutboxWorker } from './outbox-worker.js';
import { queuedAtMigration } from './queued-at.migration.js';
import { Transport, transportFor } from './transport.js';

export const mailSchema: Schema = { entities: [], migrations: [outboxMigration, queuedAtMigration] };

@Module({
  imports: [RealmsModule],
  providers: [
    Courier,
    MailQueue,
    Outbox,
    OutboxRepository,
    OutboxWorker,
    { provide: Transport, useFactory: transportFor, inject: [Config, Clock] },
    makeCounterProvider({
      name: MAIL_ATTEMPTS,
      help: 'Attempts at queued mail, by outcome.',
      labelNames: ['outcome'],
    }),
    makeGaugeProvider({
      name: 'gjallar_mail_queue_size',
      help: 'Mail that waits in the outbox, over all instances. NaN while the database is away.',
      inject: [OutboxRepository],
      async collect(this: Gauge, repository: OutboxRepository) {
        this.set(await repository.size().catch(() => NaN));
      },
    }),
  ],
  exports: [MailQueue, Outbox],
})
export class MailModule {
  constructor(retention: Retention) {
    retention.expire('mail_outbox');
  }
}
