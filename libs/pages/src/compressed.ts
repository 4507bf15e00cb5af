import { gzipSync } from 'node:zlib';
import type { Response } from 'express';

/** Only for text that holds no secret: its compressed length would give one away. */
export function sendCompressed(response: Response, type: string, text: string): void {
  response.type(`${type}; charset=utf-8`).vary('Accept-Encoding');
  if (response.req.acceptsEncodings('gzip')) response.set('Content-Encoding', 'gzip').send(gzipSync(text));
  else response.send(text);
}
