import { Injectable } from '@nestjs/common';
import {
  type Application,
  type IpAddress,
  IpNetwork,
  isWithin,
  memoise,
  type Realm,
  type Site,
} from '#kernel';
import { DeploymentLimits } from './deployment-limits.js';
import { LEGACY_RULES, type LegacyRules, type Overrides } from './overrides.js';
import { type Limits, resolveLimits } from './resolve.js';

type Scope = Pick<Site, 'realm' | 'application'>;

export interface LimitsView extends Limits, LegacyRules {
  /** What would apply without this layer's rules. */
  defaults: Limits['policies'];
  overrides: Overrides;
}

function layerOf(owner: Realm | Application): Overrides {
  return owner.settings.authRateLimits ?? {};
}

/** The limits of a realm or an application. They are worked out once for each cached copy of it. */
@Injectable()
export class LimitSettings {
  private readonly resolved = memoise((realm: Realm) =>
    memoise((owner: Realm | Application) =>
      resolveLimits(this.deployment, owner === realm ? [layerOf(realm)] : [layerOf(realm), layerOf(owner)]),
    ),
  );

  private readonly allowlist = memoise((limits: Limits) =>
    limits.sourceAllowlist.flatMap((entry) => IpNetwork.parse(entry) ?? []),
  );

  constructor(private readonly deployment: DeploymentLimits) {}

  of({ realm, application }: Scope): Limits {
    return this.resolved(realm)(application ?? realm);
  }

  isAllowlisted(scope: Scope, address: IpAddress): boolean {
    return isWithin(this.allowlist(this.of(scope)), address);
  }

  view(scope: Scope): LimitsView {
    const overrides = layerOf(scope.application ?? scope.realm);
    const below = scope.application ? [layerOf(scope.realm)] : [];
    return {
      ...this.of(scope),
      ...Object.fromEntries(LEGACY_RULES.map((name) => [name, overrides[name]])),
      defaults: resolveLimits(this.deployment, [...below, { preset: overrides.preset }]).policies,
      overrides,
    };
  }
}
