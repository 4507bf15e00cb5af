import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Params } from 'nestjs-pino';
import { destination as fileDestination, type DestinationStream } from 'pino';
import type { Config } from '#config';

export type LogDestination = DestinationStream;

const LONGEST_LOGGED_PATH = 200;
const descriptions = new WeakMap<IncomingMessage, object>();

/** Adds fields to the request's one log line. */
export function describeRequest(request: IncomingMessage, fields: object): void {
  descriptions.set(request, fields);
}

/** No query, header or address: they hold tokens, cookies and personal data. */
function accessLine(
  request: IncomingMessage & { originalUrl?: string },
  response: ServerResponse,
  ms: unknown,
): object {
  const [path = ''] = (request.originalUrl ?? '').split('?', 1);
  return {
    method: request.method,
    path: path.slice(0, LONGEST_LOGGED_PATH),
    status: response.statusCode,
    ms,
    ...descriptions.get(request),
  };
}

export function loggerParams(config: Config, destination?: LogDestination): Params {
  return {
    pinoHttp: [
      {
        level: config.logLevel,
        base: undefined,
        formatters: { level: (level) => ({ level }) },
        quietReqLogger: true,
        quietResLogger: true,
        autoLogging: { ignore: ({ url = '' }) => url.startsWith('/health/') },
        customSuccessMessage: () => 'request',
        customErrorMessage: () => 'request',
        customSuccessObject: (request, response, line: { responseTime: number }) =>
          accessLine(request, response, line.responseTime),
        customErrorObject: (request, response, _error, line: { responseTime: number }) =>
          accessLine(request, response, line.responseTime),
      },
      destination ?? fileDestination({ sync: false }),
    ],
  };
}
