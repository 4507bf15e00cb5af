import { once } from 'node:events';
import { createServer, type RequestListener, type Server } from 'node:http';
import { type AddressInfo, connect, type Socket } from 'node:net';
import { limitWaiting } from './timeouts.js';

let server: Server;
let caller: Socket;
afterEach(() => {
  caller.destroy();
  server.close();
});

/** Sends one request, and reads nothing. `closed` resolves when the server gives the connection up. */
async function call(answer: RequestListener) {
  server = createServer(answer);
  limitWaiting(server, { headersMs: 60_000, requestMs: 60_000, unreadMs: 50, idleMs: 50 });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  caller = connect((server.address() as AddressInfo).port, '127.0.0.1').on('error', () => {});
  await new Promise((resolve) => caller.write('GET / HTTP/1.1\r\nHost: localhost\r\n\r\n', resolve));
  const [{ socket }] = await once(server, 'request');
  return { closed: once(socket, 'close') };
}

describe('limitWaiting', () => {
  it('drops a caller that does not read its answer', async () => {
    const size = 32 * 2 ** 20;
    const { closed } = await call((_request, response) => response.end(Buffer.alloc(size)));
    await closed;
    expect(caller.bytesRead).toBeLessThan(size);
  });

  it('waits for a slow answer of ours, and closes the connection once it is idle', async () => {
    await call((_request, response) => setTimeout(() => response.end('late'), 200));
    expect((await caller.toArray()).join('')).toMatch(/200 OK.*late$/s);
  });
});
