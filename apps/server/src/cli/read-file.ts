import { readFile, stat } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { describeError } from '#kernel';
import { CommandFailure, EXIT } from './failure.js';

const LARGEST_FILE_MIB = 5;

/** A manifest or an allowlist. `-` is standard input. */
export async function readSmallFile(path: string): Promise<Buffer> {
  try {
    if (path === '-') return await buffer(process.stdin);
    if ((await stat(path)).size > LARGEST_FILE_MIB * 1024 * 1024)
      throw new Error(`it is over ${LARGEST_FILE_MIB} MiB.`);
    return await readFile(path);
  } catch (error) {
    throw new CommandFailure(`Cannot read ${path}: ${describeError(error)}`, EXIT.badInput);
  }
}
