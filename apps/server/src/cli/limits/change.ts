import { parseLimit, type PolicyName } from '#rate-limiting';
import { CommandFailure, EXIT } from '../failure.js';
import { print, printable } from '../output.js';
import { type LimitOptions, withLimitSettings } from './limit-settings.js';
import { describeMode, describePreset, describeRule } from './show.js';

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
  const [policy = '', typed = '', ...rest] = [...(words[0] ?? '').split('.'), ...words.slice(1)];
  const dimension = typed.replace(/[-_]/g, '');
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
  ) ?? [dimension];
  print(options, view, () => `${policy.toLowerCase()} ${name}: ${describeRule(rule)}`);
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

export async function preset(word: string | undefined, options: LimitOptions): Promise<void> {
  const name = word?.toLowerCase();
  const view = await withLimitSettings(options, (settings) =>
    name === undefined ? settings.read() : settings.patch({ preset: name === 'inherit' ? null : name }),
  );
  print(options, view, () => describePreset(view));
}
