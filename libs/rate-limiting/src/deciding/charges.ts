import { type CallerContext, foldAliases, type Keyring, MINUTE } from '#kernel';
import { type Charge, counterKey } from '../counters/counter-store.js';
import { POLICIES, type PolicyName } from '../policies/policies.js';
import type { Dimension, Limit, Rule } from '../policies/rule.js';
import type { Limits } from '../settings/resolve.js';
import { subjectFor, type Who } from './subject.js';

export const GLOBAL_SCOPE = '00000000-0000-0000-0000-000000000000';

/** As much of the caller as a decision needs. */
export type Actor = Pick<CallerContext, 'realm' | 'application' | 'sourceKey' | 'sourceAllowlisted'> &
  Partial<Pick<CallerContext, 'effectiveAddress'>>;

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
  /** Whom a refusal concerns, where that is no `target`. It is not counted. */
  about?: Target;
}

type Counted = Exclude<keyof Subjects, 'about'>;

export interface DimensionCharge extends Charge {
  dimension: Counted;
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
    for (const limit of limitsOf(rule)) {
      const who = subjectOf(dimension, question, limit);
      if (!who) continue;
      const charge: DimensionCharge = {
        realmId,
        subject: subjectFor(keyring, realmId, ...who),
        name: counterName(policy, dimension, limit, rule),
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

function ruleFor(dimension: Counted, { policy, subjects, limits }: Question): Rule | undefined {
  if (subjects[dimension] === undefined) return undefined;
  const cells = limits.policies[policy];
  const takesTwin = dimension === 'client' && !subjects.client?.confidential && cells.publicClient?.enabled;
  return takesTwin ? cells.publicClient : cells[dimension];
}

export function limitsOf(rule: Rule): Limit[] {
  const { pool, foldAliases, also = [] } = rule;
  return [rule, ...also.map((extra) => ({ pool, foldAliases, ...extra }))];
}

export function whoIs(target: Target): Who {
  return typeof target === 'string' ? ['name', target] : ['user', target.userId];
}

function subjectOf(dimension: Counted, question: Question, limit: Limit): Who[] | undefined {
  const { actor, policy, limits } = question;
  const { target, client, device } = question.subjects;
  const source: Who = ['source', actor.sourceKey];
  switch (dimension) {
    case 'source':
    case 'sourceRegistration':
      return actor.sourceAllowlisted ? undefined : [source];
    case 'target':
      if (target === undefined) return undefined;
      return [whoIs(typeof target === 'string' && limit.foldAliases ? foldAliases(target) : target)];
    case 'client': {
      const perSource =
        POLICIES[policy].clientPerSource ?? (!client?.confidential && limits.publicClientsBySource);
      return client && [['client', client.clientId], ...(perSource ? [source] : [])];
    }
    case 'app':
      return [actor.application && !POLICIES[policy].appPerRealm ? ['app', actor.application.id] : ['realm']];
    case 'device':
      return device && [whoIs(device), ['device', device.deviceId]];
  }
}

/** `limit` is one of the limits of `rule`. */
export function counterName(policy: PolicyName, dimension: Dimension, limit: Limit, rule: Rule): string {
  const nameOf = ({ pool, burst, windowMinutes }: Limit): string =>
    `${pool === undefined ? policy : `pool:${pool}`}/${dimension}/${burst === undefined ? 'fixed' : 'bucket'}/${windowMinutes}`;
  const name = nameOf(limit);
  // An address without a tag is its own folded form, so its tags would spend its plain counter too.
  const hasFoldedTwin =
    !limit.foldAliases && limitsOf(rule).some((other) => other.foldAliases && nameOf(other) === name);
  return hasFoldedTwin ? `${name}/plain` : name;
}

/** Layers can leave a rule and one of its `also` on one counter. It is then charged once, by the lower limit. */
function stricter(charge: DimensionCharge, twin?: DimensionCharge): DimensionCharge {
  if (!twin) return charge;
  const burst = charge.burst && twin.burst && Math.min(charge.burst, twin.burst);
  return { ...charge, limit: Math.min(charge.limit, twin.limit), burst };
}
