import { readFileSync } from 'node:fs';
import { parse } from 'dotenv';
import { describeError, errorCode, StartupError } from '#kernel';

export type Environment = Readonly<Record<string, string | undefined>>;

/** The process's variables, over those of `.env` in the working directory. */
export function readEnvironment(): Environment {
  return { ...readEnvFile('.env'), ...process.env };
}

function readEnvFile(path: string): Environment {
  try {
    return parse(decodeText(readFileSync(path)));
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return {};
    throw new StartupError(`${path} cannot be read: ${describeError(error)}`);
  }
}

/** Windows tools save UTF-16 or Windows-1252. Read as UTF-8, such a file would silently set nothing or the wrong thing. */
export function decodeText(bytes: Buffer): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder('utf-16le').decode(bytes);
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder('utf-16be').decode(bytes);
  if (bytes.includes(0)) return new TextDecoder(bytes[0] === 0 ? 'utf-16be' : 'utf-16le').decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder('windows-1252').decode(bytes);
  }
}
