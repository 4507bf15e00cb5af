import { type DynamicModule, Module } from '@nestjs/common';
import { TerminusModule } from '@nestjs/terminus';
import { PrometheusModule } from '@willsoto/nestjs-prometheus';
import { LoggerModule } from 'nestjs-pino';
import type { Config } from '#config';
import { HealthController } from './health/health.controller.js';
import { Readiness } from './health/readiness.js';
import { type LogDestination, loggerParams } from './logging.js';
import { MetricsController } from './metrics/metrics.controller.js';

@Module({ controllers: [HealthController], providers: [Readiness], exports: [Readiness] })
export class TelemetryModule {
  static forRoot(config: Config, logDestination?: LogDestination): DynamicModule {
    return {
      module: TelemetryModule,
      global: true,
      imports: [
        LoggerModule.forRoot(loggerParams(config, logDestination)),
        PrometheusModule.register({ controller: MetricsController }),
        TerminusModule.forRoot(),
      ],
    };
  }
}
