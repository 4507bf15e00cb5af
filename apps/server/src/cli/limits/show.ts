import { entriesOf } from '#kernel';
import { type Dimension, formatRule, type LimitsView, type Rule } from '#rate-limiting';
import { CommandFailure, EXIT } from '../failure.js';
import { print, table } from '../output.js';
import { type LimitOptions, withLimitSettings } from './limit-settings.js';

export function describeRule(rule?: Rule): string {
  if (!rule) return 'not set';
  const notes = [
    rule.pool && `pool ${rule.pool}`,
    rule.foldAliases && 'aliases folded',
    rule.signalOnly && 'signal only',
  ];
  return [formatRule(rule), ...notes].filter(Boolean).join(', ');
}

export function describeMode({ mode, overrides, legacyOverridesPresent }: LimitsView): string {
  if (mode === 'Enforce') return 'Mode: Enforce';
  const cause = legacyOverridesPresent && !overrides.mode ? ', since legacy rules are stored' : '';
  return `Mode: LogOnly${cause}. Nothing is refused, and password guessing is not throttled.`;
}

export function describeAllowlist({ sourceAllowlist }: LimitsView): string {
  return `Allowlist: ${sourceAllowlist.join(', ') || 'empty'}`;
}

export async function show(only: string | undefined, options: LimitOptions): Promise<void> {
  const view = await withLimitSettings(options, (settings) => settings.read());
  const policies = entriesOf(view.policies).filter(
    ([policy]) => only === undefined || policy === only.toLowerCase(),
  );
  if (policies.length === 0) {
    throw new CommandFailure(
      `There is no policy "${only ?? ''}". There are: ${Object.keys(view.policies).join(', ')}.`,
      EXIT.badInput,
    );
  }
  const rows = policies.flatMap(([policy, cells]) =>
    entriesOf<Dimension, Rule>(cells).map(([dimension, rule]) => {
      const isSetHere = view.overrides.policies?.[policy]?.[dimension] !== undefined;
      return [
        policy,
        dimension,
        describeRule(rule),
        isSetHere ? describeRule(view.defaults[policy][dimension]) : '',
      ];
    }),
  );
  const head = [`Preset: ${view.preset}`, describeMode(view), describeAllowlist(view)];
  print(options, view, () =>
    [...head, '', table(['POLICY', 'DIMENSION', 'LIMIT/MINUTES', 'OVERRIDES'], rows)].join('\n'),
  );
}
