import { once } from 'node:events';
import { rm, symlink } from 'node:fs/promises';
import { connect, createServer, type Server } from 'node:net';
import { join } from 'node:path';
import { errorCode } from '#kernel';

/**
 * The lock is a listening socket in the folder. Unlike a process id it cannot go stale unnoticed: once its
 * owner is dead, nobody answers. Returns the function that unlocks.
 */
export async function lockFolder(folder: string, scratchFolder: string): Promise<() => Promise<void>> {
  // A socket's path is limited to about 100 bytes, so the folder is reached through a short link.
  await symlink(folder, join(scratchFolder, 'data'));
  const path = join(scratchFolder, 'data', 'lock');

  const server = await listen(path).catch(async (error: unknown) => {
    if (errorCode(error) !== 'EADDRINUSE') throw error;
    if (await isAnswered(path)) {
      throw new Error('another process is using it. Stop that one, or set DATABASE_URL to run several.');
    }
    await rm(path, { force: true });
    return listen(path);
  });
  return async () => {
    await once(server.close(), 'close');
  };
}

async function listen(path: string): Promise<Server> {
  const server = createServer((socket) => socket.destroy());
  await once(server.listen(path), 'listening');
  return server;
}

async function isAnswered(path: string): Promise<boolean> {
  const socket = connect(path);
  try {
    await once(socket, 'connect');
    return true;
  } catch (error) {
    return errorCode(error) !== 'ECONNREFUSED';
  } finally {
    socket.destroy();
  }
}
