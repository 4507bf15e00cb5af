import { type CallerContext, foldAliases, type Keyring, MINUTE } from '#kernel';
import { type Charge, counterKey } from '../counters/counter-store.js';
import { POLICIES, type PolicyName } from '../policies/policies.js';
import type { Dimension, Limit, Rule } from '../policies/rule.js';
import type { Limits } from '../settings/resolve.js';

const GLOBAL_SCOPE = '00000000-0000-0000-0000-000000000000';
/** 132 bits of the hash: no collisions, and a small index. */
const SUBJECT_LENGTH = 22;

/** As much of the caller as a decision needs. */
export type Actor = Pick<CallerContext, 'realm' | 'application' | 'sourceKey' | 'sourceAllowlisted'>;

/** A normalised address or user name, or a user. The two never share a counter, whatever someone types. */
export type Target = string | { userId: string };

/** Whom a decision is about. A dimension that is left out takes no part. */
export interface Subjects {
  source?: true;
  sourceRegistration?: true;
  target?: Target;
  client?: { clientId: string; confidential: boolean };
  app?: true;
  device?: { deviceId: string; userId: string };
}

export interface DimensionCharge extends Charge {
  dimension: keyof Subjects;
}

/** In the order that settles a tie between equal waits. */
const ORDER = ['source', 'sourceRegistration', 'target', 'client', 'app', 'device'] as const;

export interface Question {
  actor: Actor;
  policy: PolicyName;
  subjects: Subjects;
  limits: Limits;
}

/** The counters that a request is charged to. */
export function chargesFor(question: Question, keyring: Keyring): DimensionCharge[] {
  const { actor, policy } = question;
  const realmId = POLICIES[policy].global ? GLOBAL_SCOPE : actor.realm.id;
  const charges = new Map<string, DimensionCharge>();

  for (const dimension of ORDER) {
    const rule = ruleFor(dimension, question);
    if (!rule?.enabled) continue;
    const limits = limitsOf(rule);
    for (const limit of limits) {
      const who = subjectOf(dimension, question, limit);
      if (!who) continue;
      const name = counterName(policy, dimension, limit);
      // An address without a tag is its own folded form, so its tags would spend its plain counter too.
      const hasFoldedTwin =
        !limit.foldAliases &&
        limits.some((other) => other.foldAliases && counterName(policy, dimension, other) === name);
      const charge: DimensionCharge = {
        realmId,
        subject: keyring.hash('counter', realmId, ...who).slice(0, SUBJECT_LENGTH),
        name: hasFoldedTwin ? `${name}/plain` : name,
        dimension,
        limit: limit.permitLimit,
        windowMs: limit.windowMinutes * MINUTE,
        burst: limit.burst,
      };
      const key = counterKey(charge);
      charges.set(key, stricter(charge, charges.get(key)));
    }
  }
  return [...charges.values()];
}

function ruleFor(dimension: keyof Subjects, { policy, subjects, limits }: Question): Rule | undefined {
  if (subjects[dimension] === undefined) return undefined;
  const cells = limits.policies[policy];
  const takesTwin = dimension === 'client' && !subjects.client?.confidential && cells.publicClient?.enabled;
  return takesTwin ? cells.publicClient : cells[dimension];
}

function limitsOf(rule: Rule): Limit[] {
  const { pool, foldAliases, also = [] } = rule;
  return [rule, ...also.map((extra) => ({ pool, foldAliases, ...extra }))];
}

function subjectOf(dimension: keyof Subjects, question: Question, limit: Limit): string[] | undefined {
  const { actor, policy, limits } = question;
  const { target, client, device } = question.subjects;
  switch (dimension) {
    case 'source':
    case 'sourceRegistration':
      return actor.sourceAllowlisted ? undefined : ['source', actor.sourceKey];
    case 'target':
      if (typeof target !== 'string') return target && ['user', target.userId];
      return ['name', limit.foldAliases ? foldAliases(target) : target];
    case 'client': {
      const perSource =
        POLICIES[policy].clientPerSource ?? (!client?.confidential && limits.publicClientsBySource);
      return client && ['client', client.clientId, ...(perSource ? [actor.sourceKey] : [])];
    }
    case 'app':
      return actor.application && !POLICIES[policy].appPerRealm ? ['app', actor.application.id] : ['realm'];
    case 'device':
      return device && ['device', device.deviceId, device.userId];
  }
}

function counterName(
  policy: PolicyName,
  dimension: Dimension,
  { pool, burst, windowMinutes }: Limit,
): string {
  const owner = pool === undefined ? policy : `pool:${pool}`;
  return `${owner}/${dimension}/${burst === undefined ? 'fixed' : 'bucket'}/${windowMinutes}`;
}

/** Layers can leave a rule and one of its `also` on one counter. It is then charged once, by the lower limit. */
function stricter(charge: DimensionCharge, twin?: DimensionCharge): DimensionCharge {
  if (!twin) return charge;
  const burst = charge.burst && twin.burst && Math.min(charge.burst, twin.burst);
  return { ...charge, limit: Math.min(charge.limit, twin.limit), burst };
}
