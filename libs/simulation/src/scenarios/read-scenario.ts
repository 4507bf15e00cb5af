import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, visit } from 'yaml';
import { decodeText } from '#config';
import { ApiError, describeError, ValidationError } from '#kernel';
import { parseScenario } from './parse-scenario.js';
import type { Scenario } from './scenario.js';

/** Far more than the most groups take, and little enough that no content can make parsing slow. */
const LARGEST_KIB = 64;

function refusal(...causes: string[]): ApiError {
  return new ApiError(400, 'Scenario.Invalid', causes.join('\n'));
}

/** JSON or YAML, in whichever encoding it was saved. JSON is read as YAML, so that every fault has a line. */
export function readScenario(bytes: Buffer): Scenario {
  if (bytes.length > LARGEST_KIB * 1024) throw refusal(`it is over ${LARGEST_KIB} KiB.`);
  const source = decodeText(bytes).replace(/\r\n?/g, '\n');
  const lineCounter = new LineCounter();
  const at = (offset: number, cause: string): string => `line ${lineCounter.linePos(offset).line}: ${cause}`;

  const foreign = /^[ \t]*(\/[/*]|```)/m.exec(source);
  const document = parseDocument(source, { lineCounter, prettyErrors: false, logLevel: 'error' });
  const [fault] = [...document.errors, ...document.warnings];
  if (fault && foreign) {
    throw refusal(at(foreign.index, `${foreign[1] ?? ''} is neither JSON nor YAML. Start a comment with #.`));
  }
  if (fault) {
    const cause = fault.code === 'MULTIPLE_DOCS' ? 'a second document begins' : fault.message.slice(0, 200);
    throw refusal(at(fault.pos[0], `${cause}.`));
  }
  if (!isMap(document.contents)) throw refusal(at(0, 'it must be an object with "honest" or "attackers".'));
  visit(document, {
    Scalar(_, scalar) {
      if (typeof scalar.value === 'string') scalar.value = scalar.value.trim();
      // To YAML, 1.000 is one. To its writer it may be a thousand.
      else if (/^\d+\.\d{3}$/.test(scalar.source ?? '')) scalar.value = scalar.source;
    },
    Alias(_, alias) {
      if (!alias.resolve(document)) throw refusal(at(alias.range?.[0] ?? 0, 'this alias has no anchor.'));
    },
  });

  try {
    return parseScenario(document.toJS());
  } catch (error) {
    if (!(error instanceof ValidationError)) throw refusal(describeError(error));
    const causes = Object.entries(error.details)
      .map(([path, problems]) => ({ offset: offsetOf(document, path), path, problems }))
      .sort((a, b) => a.offset - b.offset);
    throw refusal(
      ...causes.map(({ offset, path, problems }) => at(offset, `${path} ${problems.join(' and ')}.`)),
    );
  }
}

/** Where a path such as `honest.0.perHour` stands, or as much of it as there is. */
function offsetOf(document: Document, path: string): number {
  let node: unknown = document.contents;
  let offset = 0;
  for (const step of path.toLowerCase().split('.')) {
    const pair = isMap(node)
      ? node.items.find(({ key }) => isScalar(key) && String(key.value).toLowerCase() === step)
      : undefined;
    node = isSeq(node) ? node.items[Number(step)] : pair?.value;
    const start = pair ? pair.key : node;
    if (!isNode(start)) break;
    offset = start.range?.[0] ?? offset;
  }
  return offset;
}
