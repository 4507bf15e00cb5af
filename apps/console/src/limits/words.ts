import type { CellKind, Policy } from './catalogue.js';
import type { Limit, Rule } from './limits.js';

const NUMBERS = new Intl.NumberFormat('en');

export function formatNumber(amount: number): string {
  return NUMBERS.format(amount);
}

export function countOf(amount: number, unit: string): string {
  return `${formatNumber(amount)} ${unit}${amount === 1 ? '' : 's'}`;
}

/** Such as "per hour" or "per 15 minutes". */
export function perWindow(minutes: number, minuteWord = 'minutes'): string {
  if (minutes === 1) return 'per minute';
  if (minutes === 60) return 'per hour';
  if (minutes === 1440) return 'per day';
  return minutes % 60 === 0 ? `per ${minutes / 60} hours` : `per ${minutes} ${minuteWord}`;
}

/** Rounded up, so that a wait is over when it is said to be. */
export function describeSeconds(seconds: number): string {
  if (seconds < 60) return countOf(seconds, 'second');
  if (seconds <= 90 * 60) return countOf(Math.ceil(seconds / 60), 'minute');
  return countOf(Math.ceil(seconds / 3600), 'hour');
}

export function describeRate({ permitLimit, windowMinutes }: Limit, minuteWord?: string): string {
  return `${formatNumber(permitLimit)} ${perWindow(windowMinutes, minuteWord)}`;
}

export function describeRule(rule: Rule | undefined, policy: Policy, kind: CellKind): string {
  if (kind.dimension === 'publicClient' && !rule?.enabled) return 'Public clients follow the client rule.';
  if (!rule?.enabled) return `Off: no limit for each ${kind.subject}.`;

  const unit = policy.countsFailures ? 'failure' : 'request';
  const amount = (limit: Limit): string =>
    limit.burst === undefined
      ? `${countOf(limit.permitLimit, unit)} ${perWindow(limit.windowMinutes)}`
      : `${countOf(limit.burst, unit)} at once, refilled at ${describeRate(limit)},`;
  const extras = (rule.also ?? []).map((extra) => {
    const pool = extra.pool ? ` in the pool “${extra.pool}”` : '';
    return `Also ${kind.signalOnly ? 'after' : 'at most'} ${amount(extra).replace(/,$/, '')}${pool}.`;
  });
  return [
    kind.signalOnly
      ? `Raises a signal after ${amount(rule)} for each ${kind.subject}, and never blocks.`
      : `Allows ${amount(rule)} for each ${kind.subject}.`,
    ...extras,
    ...(rule.pool ? [`Counted together with the other rules of the pool “${rule.pool}”.`] : []),
    ...(rule.foldAliases ? ['Aliases such as +tags count as one mailbox.'] : []),
  ].join(' ');
}
