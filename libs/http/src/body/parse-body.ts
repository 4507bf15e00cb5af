import express, { type Request, type RequestHandler } from 'express';
import { ApiError } from '#kernel';

const LARGEST_BODY_KIB = 64;

const json = express.json({ limit: LARGEST_BODY_KIB * 1024 });
// Not `extended`: that would let `email[]=...` arrive in a shape that no check expects.
const form = express.urlencoded({ limit: LARGEST_BODY_KIB * 1024, extended: false });
const mergePatch = express.json({ limit: LARGEST_BODY_KIB * 1024, type: 'application/merge-patch+json' });

const LARGEST_FILE_MIB = 5;
/** These routes take a file, and get its bytes. They decode them only once the caller is known to be an admin. */
const FILE_ROUTES = /^\/api\/admin\/(?:realm-config\/apply|users\/import)\/?(?:\?|$)/i;
const file = express.raw({ limit: LARGEST_FILE_MIB * 1024 * 1024, type: () => true });

const PARSERS = new Map<string, RequestHandler>([
  ['application/json', json],
  ['application/merge-patch+json', mergePatch],
  ['application/x-www-form-urlencoded', form],
]);

export const parseBody: RequestHandler = (request, response, next) => {
  if (!hasBody(request)) return next();
  const [mediaType = ''] = (request.headers['content-type'] ?? '').toLowerCase().split(';');
  const parser = FILE_ROUTES.test(request.originalUrl) ? file : PARSERS.get(mediaType.trim());
  if (!parser) throw new ApiError(415, 'Request.UnsupportedMediaType', 'Send the body as application/json.');
  void parser(request, response, (error?: unknown) =>
    next(error ? refusalFor(error, parser === file) : undefined),
  );
};

function hasBody({ headers }: Request): boolean {
  return headers['transfer-encoding'] !== undefined || Number(headers['content-length']) > 0;
}

/** The parser's own message may quote the body, and with it a password. */
function refusalFor(error: unknown, isFile: boolean): ApiError {
  const status = error instanceof Error && 'status' in error ? error.status : undefined;
  const largest = isFile ? `${LARGEST_FILE_MIB} MiB` : `${LARGEST_BODY_KIB} KiB`;
  if (status === 413) return new ApiError(413, 'Request.TooLarge', `This body may be ${largest} at most.`);
  if (status === 415) {
    return new ApiError(
      415,
      'Request.UnsupportedMediaType',
      "The body's charset or encoding is not supported.",
    );
  }
  return new ApiError(400, 'Request.MalformedBody', 'The body is not well-formed JSON.');
}
