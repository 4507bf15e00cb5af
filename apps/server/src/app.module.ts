import { type DynamicModule, type MiddlewareConsumer, Module, type NestModule } from '@nestjs/common';
import { APP_FILTER, APP_GUARD, APP_PIPE } from '@nestjs/core';
import { ScheduleModule } from '@nestjs/schedule';
import { AccessGuard, AccountModule, accountSchema } from '#account';
import { AdminModule } from '#admin';
import { auditSchema } from '#audit';
import { ClientDirectory, ClientsModule, clientsSchema } from '#clients';
import { Config } from '#config';
import { type Database, DatabaseModule } from '#database';
import { BodyPipe, crossOrigin, ErrorFilter, parseBody } from '#http';
import { Clock } from '#kernel';
import { mailSchema } from '#mail';
import { OAuthModule, oauthSchema } from '#oauth';
import { PagesModule } from '#pages';
import { DeploymentLimits, rateLimitingSchema } from '#rate-limiting';
import { brandOf, HostLookup, RealmsModule, realmsSchema } from '#realms';
import { type LogDestination, TelemetryModule } from '#telemetry';
import type { Settings } from './settings.js';

export const SCHEMAS = [
  realmsSchema,
  mailSchema,
  auditSchema,
  clientsSchema,
  rateLimitingSchema,
  accountSchema,
  oauthSchema,
];

interface Parts extends Settings {
  clock: Clock;
  database: Database;
  logDestination?: LogDestination;
}

@Module({
  imports: [RealmsModule, ClientsModule, AccountModule, OAuthModule, PagesModule, AdminModule],
  providers: [
    { provide: APP_FILTER, useValue: new ErrorFilter(brandOf) },
    { provide: APP_GUARD, useClass: AccessGuard },
    { provide: APP_PIPE, useClass: BodyPipe },
  ],
})
export class AppModule implements NestModule {
  constructor(
    private readonly config: Config,
    private readonly hosts: HostLookup,
    private readonly clients: ClientDirectory,
  ) {}

  static forRoot({ config, limits, clock, database, logDestination }: Parts): DynamicModule {
    const values = [
      { provide: Config, useValue: config },
      { provide: DeploymentLimits, useValue: limits },
      { provide: Clock, useValue: clock },
    ];
    return {
      module: AppModule,
      imports: [
        { module: SettingsModule, global: true, providers: values, exports: values },
        TelemetryModule.forRoot(config, logDestination),
        DatabaseModule.forRoot(database),
        ScheduleModule.forRoot(),
      ],
    };
  }

  /** The first checks of every request to a realm, in order. The access rule and the route's policy follow. */
  configure(consumer: MiddlewareConsumer): void {
    consumer
      .apply(
        this.hosts.middleware,
        crossOrigin(this.config.proxyNetworks, (realm, origin) =>
          this.clients.allowsOrigin(realm.id, origin),
        ),
        parseBody,
      )
      .exclude('health/live', 'health/ready', 'metrics')
      .forRoutes('{*path}');
  }
}

@Module({})
class SettingsModule {}
