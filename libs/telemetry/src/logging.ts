import type { IncomingMessage, ServerResponse } from 'node:http';
import { destination as fileDestination, type DestinationStream, type Logger, pino } from 'pino';
import type { Config } from '#config';
import { Attached } from '#kernel';

export type LogDestination = DestinationStream;

const LONGEST_LOGGED_PATH = 200;
/** Lines are written together, once there are this many bytes or this many milliseconds have passed, and at exit. */
const GATHERING = { minLength: 8192, periodicFlush: 50 };
const descriptions = new Attached<object>();

/** Adds fields to the request's one log line. */
export function describeRequest(request: IncomingMessage, fields: object): void {
  descriptions.set(request, fields);
}

export function createLogger(config: Config, destination?: LogDestination): Logger {
  return pino(
    { level: config.logLevel, base: undefined, formatters: { level: (level) => ({ level }) } },
    destination ?? fileDestination({ sync: false, ...GATHERING }),
  );
}

/**
 * One line for each request, without query, header or address: they hold tokens, cookies and personal data.
 * It is not pino-http, whose child logger and async context for each request cost a refusal more than the limiter does.
 */
export class AccessLog {
  constructor(private readonly logger: Logger) {}

  readonly middleware = (request: IncomingMessage, response: ServerResponse, next: () => void): void => {
    const { method, url = '' } = request;
    if (url.startsWith('/health/')) return next();
    const startedAt = Date.now();
    response.on('close', () => {
      const [path = ''] = url.split('?', 1);
      const line = {
        method,
        path: path.slice(0, LONGEST_LOGGED_PATH),
        // None if the caller left before its answer.
        status: response.headersSent ? response.statusCode : undefined,
        ms: Date.now() - startedAt,
      };
      this.logger.info(Object.assign(line, descriptions.get(request)), 'request');
    });
    next();
  };
}
