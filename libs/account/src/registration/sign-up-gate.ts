import { Injectable } from '@nestjs/common';
import { type CallerContext, domainOf, type Realm } from '#kernel';
import { Evaluator, type PolicyName } from '#rate-limiting';
import { Directory } from '#realms';

/** What a queued request keeps of its caller, for the decision that the worker makes. */
export interface QueuedCaller {
  applicationId?: string;
  sourceKey: string;
  sourceAllowlisted: boolean;
}

export function toQueuedCaller({ application, sourceKey, sourceAllowlisted }: CallerContext): QueuedCaller {
  return { applicationId: application?.id, sourceKey, sourceAllowlisted };
}

export function maySignUp(realm: Realm, email: string): boolean {
  const { enabled, allowedDomains } = realm.settings.selfRegistration;
  return enabled && (allowedDomains.length === 0 || allowedDomains.includes(domainOf(email)));
}

/** Says whether an unknown address may enter registration. A no is silent: the caller has had the usual answer. */
@Injectable()
export class SignUpGate {
  constructor(
    private readonly directory: Directory,
    private readonly evaluator: Evaluator,
  ) {}

  async admits(realmId: string, email: string, caller: QueuedCaller, policy: PolicyName): Promise<boolean> {
    const realm = await this.directory.realm(realmId);
    if (!realm || !maySignUp(realm, email)) return false;
    const { applicationId, ...source } = caller;
    const application = applicationId ? await this.directory.application(realmId, applicationId) : undefined;
    const outcome = await this.evaluator.decide({ realm, application, ...source }, policy, {
      sourceRegistration: true,
    });
    return outcome.allowed;
  }
}
