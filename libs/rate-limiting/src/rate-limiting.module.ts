import { Module } from '@nestjs/common';
import { ClientsModule } from '#clients';
import type { Schema } from '#database';
import { RealmsModule } from '#realms';
import { CallerContextFactory } from './caller-context/caller-context.factory.js';
import { RemoteAddress } from './caller-context/remote-address.js';
import { Counters } from './counters/counters.js';
import { countersMigration } from './counters/counters.migration.js';
import { Failover } from './counters/failover.js';
import { PostgresCounterRepository } from './counters/postgres-counter.repository.js';
import { Evaluator } from './deciding/evaluator.js';
import { metricProviders } from './metrics.js';
import { LimitSettings } from './settings/limit-settings.js';
import { Sweep } from './sweep.js';

export const rateLimitingSchema: Schema = { entities: [], migrations: [countersMigration] };

const SERVICES = [CallerContextFactory, Evaluator, LimitSettings, RemoteAddress, Sweep];

@Module({
  imports: [ClientsModule, RealmsModule],
  providers: [Counters, Failover, PostgresCounterRepository, ...metricProviders, ...SERVICES],
  // The guard is created in each module that uses the decorator, and needs the clients there.
  exports: [ClientsModule, ...SERVICES],
})
export class RateLimitingModule {}
