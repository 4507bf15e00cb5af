import 'reflect-metadata';
import { once } from 'node:events';
import { NestFactory } from '@nestjs/core';
import type { NestExpressApplication } from '@nestjs/platform-express';
import { Logger } from 'nestjs-pino';
import { Database } from '#database';
import { securityHeaders } from '#http';
import { Clock, describeError, StartupError } from '#kernel';
import type { LogDestination } from '#telemetry';
import { AppModule, SCHEMAS } from './app.module.js';
import { drainer } from './drain.js';
import { DOCS_PATH, serveOpenApi } from './open-api.js';
import type { Settings } from './settings.js';

/** With Node's default of 511, a burst of connections is reset by the kernel instead of being answered. */
const BACKLOG = 4096;

export interface ServerOptions extends Settings {
  clock?: Clock;
  logDestination?: LogDestination;
}

export interface Server {
  app: NestExpressApplication;
  /** Answers the requests under way, lets the workers finish, and only then closes the database. */
  stop: () => Promise<void>;
}

export async function startServer({ clock = new Clock(), ...options }: ServerOptions): Promise<Server> {
  const { host, port } = options.config;
  const database = await Database.open(options.config, SCHEMAS);
  const app = await NestFactory.create<NestExpressApplication>(
    AppModule.forRoot({ ...options, clock, database }),
    {
      bodyParser: false,
      abortOnError: false,
      logger: ['error', 'warn'],
    },
  );
  app.disable('etag').use(securityHeaders(DOCS_PATH));
  serveOpenApi(app);

  const drain = drainer(app.getHttpServer());
  const stop = async (): Promise<void> => {
    await drain();
    await app.close();
    await database.close();
  };
  try {
    await app.init();
    await once(app.getHttpServer().listen({ host, port, backlog: BACKLOG }), 'listening').catch(
      (error: unknown) => {
        throw new StartupError(`Cannot listen on ${host}:${port} (HOST, PORT): ${describeError(error)}`);
      },
    );
  } catch (error) {
    await stop();
    throw error;
  }
  app.useLogger(app.get(Logger));
  return { app, stop };
}
