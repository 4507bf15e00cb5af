import { decodeText } from '#config';
import { IpNetwork } from '#kernel';
import { CommandFailure, EXIT } from '../failure.js';
import { print, printable } from '../output.js';
import { readSmallFile } from '../read-file.js';
import { readAllowlist } from './allowlist-file.js';
import { type LimitOptions, withLimitSettings } from './limit-settings.js';
import { describeAllowlist } from './show.js';

export async function allow(
  ranges: string[],
  options: LimitOptions & { file?: string; remove?: boolean },
): Promise<void> {
  const bad = ranges.find((range) => !IpNetwork.parse(range));
  if (bad !== undefined)
    throw new CommandFailure(`"${printable(bad)}" is no IP address or CIDR range.`, EXIT.badInput);
  const named = [...ranges, ...(options.file === undefined ? [] : await rangesOfFile(options.file))];
  if (options.remove && named.length === 0)
    throw new CommandFailure('Name the addresses or ranges to remove.', EXIT.badInput);

  const view = await withLimitSettings(options, async (settings) => {
    const before = await settings.read();
    if (named.length === 0) return before;
    // An application's list replaces the realm's, so it starts from the one that applies to it now.
    const list = new Map(before.sourceAllowlist.map((range) => [spellingOf(range), range]));
    const absent = options.remove ? named.find((range) => !list.has(spellingOf(range))) : undefined;
    if (absent !== undefined)
      throw new CommandFailure(`${printable(absent)} is not in the allowlist.`, EXIT.badInput);
    for (const range of named) {
      if (options.remove) list.delete(spellingOf(range));
      else list.set(spellingOf(range), range);
    }
    return settings.patch({ sourceAllowlist: [...list.values()] });
  });
  print(options, view, () => describeAllowlist(view));
}

/** `10.0.0.1/32` is `10.0.0.1`. */
function spellingOf(range: string): string {
  return range.toLowerCase().replace(range.includes(':') ? /\/128$/ : /\/32$/, '');
}

async function rangesOfFile(path: string): Promise<string[]> {
  const { ranges, headings } = readAllowlist(decodeText(await readSmallFile(path)));
  for (const line of headings) console.error(`Line ${line} holds no address, and is taken for a heading.`);
  return ranges;
}
