import { once } from 'node:events';
import type { Server, ServerResponse } from 'node:http';
import { SECOND } from '#kernel';

const GRACE_MS = 10 * SECOND;
const IDLE_CHECK_MS = 100;

/** Returns a function that stops taking connections and resolves once the open ones have been answered. */
export function drainer(server: Server): () => Promise<void> {
  return async () => {
    if (!server.listening) return;
    server.prependListener('request', (_request, response: ServerResponse) =>
      response.setHeader('Connection', 'close'),
    );
    const closeIdle = setInterval(() => server.closeIdleConnections(), IDLE_CHECK_MS);
    const closeAll = setTimeout(() => server.closeAllConnections(), GRACE_MS);
    await once(server.close(), 'close');
    clearInterval(closeIdle);
    clearTimeout(closeAll);
  };
}
