import { readFileSync } from 'node:fs';
import { parse } from 'dotenv';
import { describeError, errorCode, StartupError } from '#kernel';

export type Environment = Readonly<Record<string, string | undefined>>;

/** It may span lines. */
const QUOTED_VALUE = /(?<=^[^#=\n]*)=[ \t]*(?:"[^"]*"|'[^']*'|`[^`]*`)/gm;

/** The process's variables, over those of `.env` in the working directory. */
export function readEnvironment(): Environment {
  return { ...readEnvFile('.env'), ...process.env };
}

function readEnvFile(path: string): Environment {
  try {
    return parseEnvFile(decodeText(readFileSync(path)));
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return {};
    throw new StartupError(`${path} cannot be read: ${describeError(error)}`);
  }
}

/** dotenv passes over a line that it cannot read, which would leave a setting at its default unnoticed. */
export function parseEnvFile(text: string): Environment {
  const source = text.replace(/\r\n?/g, '\n');
  const lines = source.replace(QUOTED_VALUE, (value) => `=${value.replace(/[^\n]/g, '')}`).split('\n');
  const stray = lines.findIndex((line) => !/^\s*(?:#|$)/.test(line) && Object.keys(parse(line)).length === 0);
  if (stray >= 0) throw new Error(`line ${stray + 1} is not NAME=value. Start a comment with #.`);
  return Object.fromEntries(
    Object.entries(parse(source)).map(([name, value]) => [name.toUpperCase(), value]),
  );
}

/** Windows tools save UTF-16 or Windows-1252. Read as UTF-8, such a file would silently set nothing or the wrong thing. */
export function decodeText(bytes: Buffer): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder('utf-16le').decode(bytes);
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder('utf-16be').decode(bytes);
  if (bytes.includes(0)) return new TextDecoder(bytes[0] === 0 ? 'utf-16be' : 'utf-16le').decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    // Without `stream`, some versions of Node decode it as Latin-1, and lose the euro sign and curly quotes.
    return new TextDecoder('windows-1252').decode(bytes, { stream: true });
  }
}
