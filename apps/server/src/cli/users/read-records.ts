import { type FileRecord, LARGEST_RECORD } from './columns.js';
import { JsonFault, JsonScanner } from './json-scanner.js';
import { readCsv } from './read-csv.js';
import { openText, piecesOf, startOf, type TextFile, unreadable } from './text-file.js';

/** Reads the file from its start each time. */
export type Records = () => AsyncGenerator<FileRecord>;

/** The content picks the format, since a list is often saved under another extension. */
export async function openRecords(path: string): Promise<Records> {
  const file = await openText(path);
  const start = (await startOf(file, LARGEST_RECORD)).trimStart();
  if (start === '') throw unreadable('The file is empty.');
  if (!/\.(?:nd)?jsonl?$/i.test(path) && !/^(?:\[\s*[{\]]|\{\s*["}])/.test(start)) return () => readCsv(file);
  const hasUserPerLine = /^\{.*\n\s*\{/.test(start) && !/^.*"users"\s*:/i.test(start);
  return () => (hasUserPerLine ? readJsonLines(file) : readJson(file));
}

async function* readJson(file: TextFile): AsyncGenerator<FileRecord> {
  const scanner = new JsonScanner();
  let lastLine = 1;
  try {
    for await (const [piece, line] of piecesOf(file)) yield* scanner.feed(piece, (lastLine = line));
    yield* scanner.finish();
  } catch (error) {
    throw error instanceof JsonFault ? unreadable(error.message, lastLine) : error;
  }
}

/** Each line stands alone, so a broken one is only a bad row. */
async function* readJsonLines(file: TextFile): AsyncGenerator<FileRecord> {
  let [text, lastLine] = ['', 1];
  for await (const [piece, line] of piecesOf(file)) {
    lastLine = line;
    if ((text += piece).length > LARGEST_RECORD) throw unreadable('the line is longer than 64 KiB.', line);
    if (!piece.endsWith('\n')) continue;
    yield* recordsIn(text, line);
    text = '';
  }
  yield* recordsIn(text, lastLine);
}

function recordsIn(text: string, line: number): FileRecord[] {
  if (text.trim() === '') return [];
  const scanner = new JsonScanner();
  try {
    const found = [...scanner.feed(text, line), ...scanner.finish()];
    return found.length > 0 ? found : [{ line, fields: [], fault: 'The line holds no user.' }];
  } catch (error) {
    if (!(error instanceof JsonFault)) throw error;
    return [{ line, fields: [], fault: `The line cannot be read: ${error.message}` }];
  }
}
