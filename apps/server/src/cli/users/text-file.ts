import { isAscii, isUtf8 } from 'node:buffer';
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { describeError } from '#kernel';
import { CommandFailure, EXIT } from '../failure.js';

/** Small, so that what is made of one chunk is garbage before the collector promotes it. */
const CHUNK_BYTES = 16 * 1024;
const ZIP_OR_OLE = /^(?:504b0304|d0cf11e0|1f8b)/;

/** A fault of the whole file. */
export function unreadable(cause: string, line?: number): CommandFailure {
  const place = line === undefined ? '' : `Line ${line}: `;
  return new CommandFailure(`${place}${cause}`, EXIT.badInput);
}

/** Reads the file from its start each time, with `\n` for every line end and no byte-order mark. */
export type TextFile = () => AsyncGenerator<string>;

export async function openText(path: string): Promise<TextFile> {
  const encoding = await encodingOf(path).catch((error: unknown) => {
    throw error instanceof CommandFailure
      ? error
      : unreadable(`${path} cannot be read: ${describeError(error)}`);
  });
  return async function* () {
    const decoder = new TextDecoder(encoding, { fatal: true });
    let heldBack = '';
    const decode = (bytes?: Buffer): string => {
      try {
        return heldBack + decoder.decode(bytes, { stream: bytes !== undefined });
      } catch {
        throw unreadable(`The file is not valid ${encoding.toUpperCase()} throughout. Save it as UTF-8.`);
      }
    };
    for await (const bytes of chunksOf(path)) {
      const text = decode(bytes);
      // The `\n` of this `\r` may be in the next chunk.
      heldBack = /\r{1,2}$/.exec(text)?.[0] ?? '';
      yield text.slice(0, text.length - heldBack.length).replace(/\r{1,2}\n|\r/g, '\n');
    }
    yield decode().replaceAll('\r', '\n');
  };
}

/** Lines with their numbers. A line that crosses chunks comes in several pieces, of which the last ends in `\n`. */
export async function* piecesOf(file: TextFile): AsyncGenerator<[piece: string, line: number]> {
  let line = 1;
  for await (const chunk of file()) {
    for (const piece of chunk.match(/[^\n]*\n|[^\n]+/g) ?? [])
      yield [piece, piece.endsWith('\n') ? line++ : line];
  }
}

export async function startOf(file: TextFile, characters: number): Promise<string> {
  let start = '';
  for await (const chunk of file()) if ((start += chunk).length >= characters) break;
  return start;
}

function chunksOf(path: string): AsyncIterable<Buffer> {
  return createReadStream(path, { highWaterMark: CHUNK_BYTES });
}

async function encodingOf(path: string): Promise<string> {
  if (!(await stat(path)).isFile())
    throw unreadable(`${path} must be a regular file, since it is read more than once.`);
  const start = Buffer.concat((await createReadStream(path, { end: 255 }).toArray()) as Buffer[]);
  const signature = start.toString('hex', 0, 4);
  if (ZIP_OR_OLE.test(signature)) throw unreadable('This is a workbook or an archive. Save the list as CSV.');
  if (/^(?:fffe0000|0000)/.test(signature)) throw unreadable('This is UTF-32, or no text. Save it as UTF-8.');
  if (signature.startsWith('fffe')) return 'utf-16le';
  if (signature.startsWith('feff')) return 'utf-16be';
  // Every other byte of a header is zero in UTF-16. A stray zero is only a bad row.
  if (start.filter((byte) => byte === 0).length > start.length / 4)
    return start.indexOf(0) % 2 === 0 ? 'utf-16be' : 'utf-16le';
  return byteEncodingOf(path);
}

/** The first accent may be on the last line, so the whole file decides. */
async function byteEncodingOf(path: string): Promise<string> {
  const first: { utf8?: number; other?: number } = {};
  let [line, rest] = [1, ''];
  const inspect = (latin1: string): void => {
    const bytes = Buffer.from(latin1, 'latin1');
    const lines = latin1.split('\n');
    for (const [index, text] of isAscii(bytes) ? [] : lines.entries()) {
      const inLine = Buffer.from(text, 'latin1');
      if (!isAscii(inLine)) first[isUtf8(inLine) ? 'utf8' : 'other'] ??= line + index;
    }
    line += lines.length - 1;
  };
  for await (const bytes of chunksOf(path)) {
    const text = rest + bytes.toString('latin1');
    // Never cut within a character.
    rest = /[\xc0-\xff][\x80-\xbf]{0,3}$/.exec(text.slice(-4))?.[0] ?? '';
    inspect(text.slice(0, text.length - rest.length));
  }
  inspect(rest);

  if (first.other === undefined) return 'utf-8';
  if (first.utf8 === undefined) return 'windows-1252';
  throw unreadable(
    `this is not UTF-8, but line ${first.utf8} is. Save the whole file as UTF-8.`,
    first.other,
  );
}
