import {
  Composer,
  type CST,
  type Document,
  isScalar,
  Lexer,
  LineCounter,
  Parser,
  visit,
  type YAMLError,
} from 'yaml';
import { decodeText } from '#config';
import { ApiError, describeError, isJsonObject } from '#kernel';

const DEEPEST_NESTING = 32;
/** Each token takes far more memory than its text, so the size of a file alone is no bound. */
const MOST_TOKENS = 1_000_000;
/** The YAML library's measure of how far aliases may blow a document up. */
const MOST_ALIAS_EXPANSION = 100;

/** Where these fields stand, a spreadsheet's or a shell's word for a boolean can mean nothing else. */
const SWITCHES =
  /^(?:enabled|foldAliases|signalOnly|publicClientsBySource|clearLegacy|requireConsent|autoCreateUsers)$/i;
const NUMBERS = /^(?:permitLimit|windowMinutes|burst|\w+Seconds)$/i;
const TRUTH = new Map(
  ['true yes on 1', 'false no off 0'].flatMap((words, index) =>
    words.split(' ').map((word) => [word, index === 0]),
  ),
);

function unreadable(cause: string, line?: number): ApiError {
  return new ApiError(
    400,
    'Manifest.Unreadable',
    `The manifest cannot be read${line ? ` at line ${line}` : ''}: ${cause}`,
  );
}

/** JSON or YAML, in whichever encoding it was saved. JSON is read as YAML, so that every fault has a line. */
export function readDocument(bytes: Buffer): unknown {
  const source = decodeText(bytes).replace(/\r\n?/g, '\n');
  const lines = new LineCounter();
  const [document, second] = new Composer({ uniqueKeys: false, resolveKnownTags: false }).compose(
    tokensOf(source, lines),
  );
  if (!document) throw unreadable('it is empty.');
  if (second) throw unreadable('it holds more than one document.', lines.linePos(second.range[0]).line);
  const [fault] = [...document.errors, ...document.warnings];
  if (fault) {
    const { line } = lines.linePos(fault.pos[0]);
    const [, mark] = /^\s*(\/[/*]|```)/.exec(source.slice(lines.lineStarts[line - 1])) ?? [];
    const cause = mark ? `${mark} is neither JSON nor YAML. Start a comment with #` : describeFault(fault);
    throw unreadable(`${cause}.`, line);
  }
  refuseRepeatedKeys(document, lines);
  return tidy(valueOf(document));
}

/** The library's words for a tag or a block's header quote the text, which may be an unquoted secret. */
function describeFault({ code, message }: YAMLError): string {
  const quotesText = code === 'TAG_RESOLVE_FAILED' || code === 'UNEXPECTED_TOKEN';
  return (quotesText ? message.replace(/: [^]*/, '') : message).slice(0, 200);
}

/** The library's own check takes quadratic time. */
function refuseRepeatedKeys(document: Document, lines: LineCounter): void {
  visit(document, {
    Map(_, { items, range }) {
      const seen = new Set<string>();
      for (const { key } of items) {
        const lineAt = (offset = 0): number => lines.linePos(offset).line;
        if (!isScalar(key)) throw unreadable('a key must be plain text.', lineAt(range?.[0]));
        const name = String(key.value);
        if (seen.has(name)) throw unreadable('a key is given twice.', lineAt(key.range?.[0]));
        seen.add(name);
      }
    },
  });
}

/** Stops at the first token that is too deep, before the rest of the file is parsed. */
function* tokensOf(source: string, lines: LineCounter): Iterable<CST.Token> {
  const parser = new Parser(lines.addNewLine);
  lines.addNewLine(0);
  let count = 0;
  for (const lexeme of new Lexer().lex(source)) {
    if (++count > MOST_TOKENS) throw unreadable(`it has more than ${MOST_TOKENS} words and signs.`);
    yield* parser.next(lexeme);
    if (parser.stack.length > DEEPEST_NESTING) throw tooDeep(lines.linePos(parser.offset).line);
  }
  yield* parser.end();
}

function tooDeep(line?: number): ApiError {
  return unreadable(`it is nested more than ${DEEPEST_NESTING} deep.`, line);
}

function valueOf(document: Document): unknown {
  try {
    return document.toJS({ maxAliasCount: MOST_ALIAS_EXPANSION });
  } catch (error) {
    throw unreadable(describeError(error).replace(/: [^]*/, '. Quote a value that starts with *.'));
  }
}

function tidy(value: unknown, field = '', depth = 0): unknown {
  // An alias can contain itself.
  if (depth > DEEPEST_NESTING) throw tooDeep();
  if (Array.isArray(value)) return value.map((item) => tidy(item, '', depth + 1));
  if (isJsonObject(value)) {
    return Object.fromEntries(
      Object.entries(value).map(([name, inner]) => [name, tidy(inner, name, depth + 1)]),
    );
  }
  if (SWITCHES.test(field)) return TRUTH.get(String(value).trim().toLowerCase()) ?? value;
  if (typeof value !== 'string') return value;
  const text = value.trim();
  return NUMBERS.test(field) && /^\d+$/.test(text) ? Number(text) : text;
}
