import { decodeText } from '#config';
import { IpNetwork } from '#kernel';
import { type Dimension, parseLimit, type PolicyName } from '#rate-limiting';
import { CommandFailure, EXIT } from '../failure.js';
import { print, printable } from '../output.js';
import { readSmallFile } from '../read-file.js';
import { type LimitOptions, withLimitSettings } from './limit-settings.js';
import { describeAllowlist, describeMode, describeRule } from './show.js';

const MODES = new Map([
  ['enforce', 'Enforce'],
  ['logonly', 'LogOnly'],
  ['inherit', null],
]);

function ruleFrom(text: string): object | null {
  if (text.toLowerCase() === 'inherit') return null;
  const rule = text.toLowerCase() === 'off' ? { enabled: false } : parseLimit(text);
  if (!rule)
    throw new CommandFailure(
      `"${printable(text)}" is no rule. Give one such as 5/60 or 1200/60b300, or off, or inherit.`,
      EXIT.badInput,
    );
  return rule;
}

/** The cell is two words, or one as in `magic-link.target`. */
export async function set(words: string[], options: LimitOptions): Promise<void> {
  const [policy = '', dimension = '', ...rest] = [...(words[0] ?? '').split('.'), ...words.slice(1)];
  if (rest.length === 0)
    throw new CommandFailure(
      'Give a policy, a dimension and a rule, such as: magic-link target 3/15',
      EXIT.badInput,
    );
  const policies = { [policy]: { [dimension]: ruleFrom(rest.join(' ')) } };
  const view = await withLimitSettings(options, (settings) => settings.patch({ policies }));
  const cells = view.policies[policy.toLowerCase() as PolicyName];
  const [name, rule] = Object.entries(cells).find(
    ([cell]) => cell.toLowerCase() === dimension.toLowerCase(),
  ) ?? [dimension as Dimension];
  print(options, view, () => `${policy} ${name}: ${describeRule(rule)}`);
}

export async function mode(word: string | undefined, options: LimitOptions): Promise<void> {
  const chosen = word === undefined ? undefined : MODES.get(word.toLowerCase().replace(/[-_]/, ''));
  if (word !== undefined && chosen === undefined)
    throw new CommandFailure('The mode is enforce, log-only or inherit.', EXIT.badInput);
  const view = await withLimitSettings(options, (settings) =>
    word === undefined ? settings.read() : settings.patch({ mode: chosen }),
  );
  print(options, view, () => describeMode(view));
}

export async function allow(
  ranges: string[],
  options: LimitOptions & { file?: string; remove?: boolean },
): Promise<void> {
  const named = [...ranges, ...(options.file ? rangesIn(decodeText(await readSmallFile(options.file))) : [])];
  const view = await withLimitSettings(options, async (settings) => {
    const before = await settings.read();
    if (named.length === 0) return before;
    // An application's list replaces the realm's, so it starts from the one that applies to it now.
    const listed = before.sourceAllowlist;
    const absent = options.remove ? named.find((range) => !listed.includes(range)) : undefined;
    if (absent) throw new CommandFailure(`${printable(absent)} is not in the allowlist.`, EXIT.badInput);
    return settings.patch({
      sourceAllowlist: options.remove
        ? listed.filter((range) => !named.includes(range))
        : [...listed, ...named],
    });
  });
  print(options, view, () => describeAllowlist(view));
}

/** Ranges apart by lines, commas, semicolons or tabs. Comments, and a title or header above them, are passed over. */
export function rangesIn(text: string): string[] {
  const ranges: string[] = [];
  const faults: string[] = [];
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    const words = line
      .replace(/#.*/, '')
      .split(/[\s,;"']+/)
      .filter(Boolean);
    const isHeading = ranges.length === 0 && !words.some((word) => /\d\.\d|[\da-f]:[\da-f:]|::/i.test(word));
    for (const word of isHeading ? [] : words) {
      if (IpNetwork.parse(word)) ranges.push(word);
      else
        faults.push(`Line ${index + 1}: "${printable(word.slice(0, 60))}" is no IP address or CIDR range.`);
    }
  }
  if (ranges.length === 0 && faults.length === 0) faults.push('The file holds no address.');
  if (faults.length > 0)
    throw new CommandFailure(`${faults.join('\n')}\nNothing has been changed.`, EXIT.badInput);
  return ranges;
}
