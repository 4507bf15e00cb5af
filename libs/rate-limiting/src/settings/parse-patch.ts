import { is } from '#http';
import { Faults, IpNetwork, keysOf } from '#kernel';
import { POLICY_NAMES } from '../policies/policies.js';
import { ERROR_STYLES, PRESET_NAMES } from '../policies/presets.js';
import { DIMENSIONS } from '../policies/rule.js';
import { LEGACY_RULES, type LimitsPatch, MODES } from './overrides.js';
import { HARDENING_FIELDS } from './parse-hardening.js';
import { LIMIT_FIELDS, parseRule } from './parse-rule.js';
import { Reader } from './reader.js';

const LONGEST_ALLOWLIST = 1000;
const network = is.textThat(
  'an IP address or a CIDR range',
  49,
  (text) => IpNetwork.parse(text) !== undefined,
);

function parseAllowlist(input: Reader): unknown[] {
  const entries = input.items(LONGEST_ALLOWLIST).map((entry) => {
    if (entry.value === null) entry.fault(`must be ${network.expected}`);
    return entry.as(network);
  });
  return [...new Set(entries)];
}

function parsePolicies(input: Reader): object {
  return input.map(POLICY_NAMES, (cells, policy) =>
    cells.map(DIMENSIONS, (rule, dimension) => parseRule(rule, policy, dimension)),
  );
}

function parseLegacyRule(input: Reader): object {
  return input.map(['permitLimit', 'windowMinutes'], (field, name) => field.as(LIMIT_FIELDS[name]));
}

const FIELDS: Record<string, (input: Reader) => unknown> = {
  preset: (input) => input.as(is.oneOf(PRESET_NAMES)),
  mode: (input) => input.as(is.oneOf(MODES)),
  sourceAllowlist: parseAllowlist,
  policies: parsePolicies,
  publicClientsBySource: (input) => input.as(is.boolean),
  protocolErrorStyle: (input) => input.as(is.oneOf(ERROR_STYLES)),
  ...HARDENING_FIELDS,
  clearLegacy: (input) => input.as(is.boolean),
  ...Object.fromEntries(LEGACY_RULES.map((name) => [name, parseLegacyRule])),
};

/** Checks a patch of `authRateLimits`, and throws with the path of every fault. */
export function parseLimitsPatch(input: unknown): LimitsPatch | null {
  if (input === null) return null;
  const faults = new Faults();
  const patch = new Reader(input, 'authRateLimits', faults).map(keysOf(FIELDS), (field, name) =>
    FIELDS[name]?.(field),
  );
  faults.throwIfAny();
  return patch;
}
