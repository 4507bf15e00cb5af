import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** The nth distinct loopback address, for n below 62,500. Each is a source of its own. */
export function loopback(n) {
  return `127.1.${Math.floor(n / 250)}.${(n % 250) + 1}`;
}

/** Polls until `probe` gives something truthy: for what another process does in its own time. */
export async function eventually(probe, timeoutMs = 30_000) {
  const deadline = Date.now() + timeoutMs;
  for (;;) {
    const result = await probe();
    if (result) return result;
    if (Date.now() > deadline) throw new Error(`Still waiting after ${timeoutMs} ms for: ${probe}`);
    await delay(50);
  }
}

/** Whether something listens on this loopback port. */
export async function accepts(port) {
  const socket = connect(port, '127.0.0.1');
  try {
    await once(socket, 'connect');
    return true;
  } catch {
    return false;
  } finally {
    socket.destroy();
  }
}
