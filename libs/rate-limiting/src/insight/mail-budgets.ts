import { Injectable } from '@nestjs/common';
import { type Application, Clock, Keyring, type Realm } from '#kernel';
import { counterName, limitsOf } from '../deciding/charges.js';
import { subjectFor } from '../deciding/subject.js';
import { MAIL_POLICIES, type PolicyName } from '../policies/policies.js';
import type { Limit } from '../policies/rule.js';
import { LimitSettings } from '../settings/limit-settings.js';
import type { Limits } from '../settings/resolve.js';
import { CounterFinder, type FoundCounter } from './counter-finder.js';
import { type Bucket, stateOf } from './describe-counter.js';

const BUDGETED: readonly PolicyName[] = [...MAIL_POLICIES, 'unlock-mail'];
/** Few enough that one search lists all of their counters. */
const OWNERS_PER_SEARCH = 20;

export interface MailBudget extends Pick<
  Bucket,
  'used' | 'limit' | 'refill' | 'windowMinutes' | 'pool' | 'retryAfterSeconds'
> {
  /** Several, if they share a pool. */
  policies: PolicyName[];
}

export interface OwnedBudgets {
  /** Absent for the realm's own. */
  application?: Pick<Application, 'id' | 'slug' | 'displayName'>;
  budgets: MailBudget[];
}

/** How much of each `app` cell that pays for mail is used. */
@Injectable()
export class MailBudgets {
  constructor(
    private readonly finder: CounterFinder,
    private readonly settings: LimitSettings,
    private readonly keyring: Keyring,
    private readonly clock: Clock,
  ) {}

  async of(realm: Realm, applications: readonly Application[]): Promise<OwnedBudgets[]> {
    const owners = [undefined, ...applications].map((application) => ({
      application,
      subject: subjectFor(this.keyring, realm.id, application ? ['app', application.id] : ['realm']),
    }));
    const counters: FoundCounter[] = [];
    for (let first = 0; first < owners.length; first += OWNERS_PER_SEARCH) {
      const subjects = owners.slice(first, first + OWNERS_PER_SEARCH).map(({ subject }) => subject);
      counters.push(...(await this.finder.live({ scope: realm.id, subjects })));
    }
    return owners.map(({ application, subject }) => ({
      application: application && {
        id: application.id,
        slug: application.slug,
        displayName: application.displayName,
      },
      budgets: this.budgetsUnder(
        this.settings.of({ realm, application }),
        counters.filter((counter) => counter.subject === subject),
      ),
    }));
  }

  /** Policies share a line if they share a counter and judge it by the same limit. */
  private budgetsUnder(limits: Limits, counters: FoundCounter[]): MailBudget[] {
    const budgets = new Map<string, MailBudget>();
    for (const policy of BUDGETED) {
      const rule = limits.policies[policy].app;
      if (!rule?.enabled) continue;
      for (const limit of limitsOf(rule)) {
        const name = counterName(policy, 'app', limit, rule);
        const key = `${name} ${limit.permitLimit} ${limit.burst}`;
        const counter = counters.find((candidate) => candidate.name === name);
        const budget = budgets.get(key) ?? this.measure(limit, counter);
        budgets.set(key, { ...budget, policies: [...new Set([...budget.policies, policy])] });
      }
    }
    return [...budgets.values()];
  }

  private measure(limit: Limit, counter?: FoundCounter): MailBudget {
    const { permitLimit, burst, windowMinutes, pool } = limit;
    const unused = {
      used: 0,
      limit: burst ?? permitLimit,
      refill: burst && permitLimit,
      retryAfterSeconds: 0,
    };
    const state = (counter && stateOf(counter, limit, this.clock.now())) ?? unused;
    return { policies: [], pool, windowMinutes, ...state };
  }
}
