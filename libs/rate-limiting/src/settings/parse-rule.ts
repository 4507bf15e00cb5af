import { is } from '#http';
import { isJsonObject, keysOf } from '#kernel';
import { dimensionsOf, POLICIES, type PolicyName } from '../policies/policies.js';
import {
  type Dimension,
  LARGEST_PERMIT_LIMIT,
  LONGEST_WINDOW_MINUTES,
  MOST_EXTRA_LIMITS,
} from '../policies/rule.js';
import type { RuleOverride } from './overrides.js';
import type { Reader } from './reader.js';

export const LIMIT_FIELDS = {
  permitLimit: is.integer(1, LARGEST_PERMIT_LIMIT),
  windowMinutes: is.integer(1, LONGEST_WINDOW_MINUTES),
  burst: is.integer(1, LARGEST_PERMIT_LIMIT),
  pool: is.textThat('letters, digits, hyphens and underscores,', 64, (text) => /^[\w-]+$/.test(text)),
  foldAliases: is.boolean,
  enabled: is.boolean,
};

export function parseRule(input: Reader, policy: PolicyName, dimension: Dimension): RuleOverride {
  if (!dimensionsOf(policy).includes(dimension)) {
    input.fault(`does not apply to ${policy}, which has ${dimensionsOf(policy).join(', ')}`);
    return {};
  }
  const isSignal = POLICIES[policy].cells[dimension]?.signalOnly === true;
  const fields = input.fields([...keysOf(LIMIT_FIELDS), 'also', 'signalOnly']);
  const rule = parseLimitFields(input, fields, policy, dimension);

  const signalOnly = fields.get('signalOnly')?.as(is.boolean) ?? isSignal;
  if (signalOnly !== isSignal) {
    input.fault(isSignal ? 'is a signal, and cannot be made to block' : 'cannot be made a signal');
  }
  if (rule.enabled === false && (isSignal || POLICIES[policy].alwaysEnforced))
    input.fault('cannot be turned off');

  const also = fields.get('also');
  if (also?.value === null) rule.also = null;
  else if (also)
    rule.also = also.items(MOST_EXTRA_LIMITS).map((extra) => parseExtraLimit(extra, policy, dimension));
  if (isSignal && [rule, ...(rule.also ?? [])].some(({ burst }) => burst !== undefined)) {
    input.fault('signals once per window, so it takes no burst');
  }
  return rule;
}

function parseExtraLimit(
  input: Reader,
  policy: PolicyName,
  dimension: Dimension,
): NonNullable<RuleOverride['also']>[number] {
  const fields = input.fields(keysOf(LIMIT_FIELDS));
  const {
    permitLimit = 1,
    windowMinutes = 1,
    burst,
    pool,
    foldAliases,
    enabled,
  } = parseLimitFields(input, fields, policy, dimension);
  if (enabled === false) input.fault('cannot be turned off: leave it out instead');
  return {
    permitLimit,
    windowMinutes,
    ...(burst !== undefined && { burst }),
    ...(typeof pool === 'string' && { pool }),
    ...(typeof foldAliases === 'boolean' && { foldAliases }),
  };
}

function parseLimitFields(
  input: Reader,
  fields: ReadonlyMap<string, Reader>,
  policy: PolicyName,
  dimension: Dimension,
): RuleOverride {
  if (!isJsonObject(input.value)) return {};
  const rule: RuleOverride = Object.fromEntries(
    Object.entries(LIMIT_FIELDS).flatMap(([name, type]) => {
      const value = fields.get(name)?.as(type);
      const isDropped = value === null && (name === 'pool' || name === 'foldAliases');
      return (value ?? undefined) !== undefined || isDropped ? [[name, value]] : [];
    }),
  );

  if (rule.foldAliases && dimension !== 'target') input.fault('applies to target only', 'foldAliases');
  if (rule.pool && POLICIES[policy].unpooled) {
    input.fault('cannot be set here: a shared counter would show whether an account exists', 'pool');
  }
  const onlyTurnsOff =
    rule.enabled === false && (rule.permitLimit ?? rule.windowMinutes ?? rule.burst) === undefined;
  for (const name of onlyTurnsOff ? [] : (['permitLimit', 'windowMinutes'] as const)) {
    if (rule[name] === undefined) input.fault('is required, since a rule is replaced whole', name);
  }
  return rule;
}
