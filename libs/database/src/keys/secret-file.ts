import { link, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describeError, errorCode, randomToken, StartupError } from '#kernel';

export function secretFileOf(dataDir: string): string {
  return join(dataDir, 'secret');
}

/** The secret of a deployment that sets no `SECRET`. */
export async function generatedSecret(dataDir: string): Promise<string> {
  const path = secretFileOf(dataDir);
  try {
    if (!existsSync(path)) {
      await mkdir(dataDir, { recursive: true, mode: 0o700 });
      await publishOnce(path, `${randomToken()}\n`);
    }
    return (await readFile(path, 'utf8')).trim();
  } catch (error) {
    throw new StartupError(
      `Cannot keep a secret in ${path}: ${describeError(error)}. Set SECRET or DATA_DIR.`,
    );
  }
}

/** Linking is atomic and never overwrites, so processes that start together end up with one whole secret. */
async function publishOnce(path: string, content: string): Promise<void> {
  const draft = `${path}.${randomToken()}`;
  await writeFile(draft, content, { mode: 0o600, flush: true });
  try {
    await link(draft, path);
  } catch (error) {
    if (errorCode(error) !== 'EEXIST') throw error;
  } finally {
    await rm(draft);
  }
}
