import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { Repository } from 'typeorm';
import { AuthLog } from '#audit';
import { type FieldType, is } from '#http';
import { ApiError } from '#kernel';
import { maySignUp } from '../registration/sign-up-gate.js';
import type { User } from '../users/user.entity.js';
import { Users } from '../users/users.js';
import { eventOf, type Visit } from '../visit.js';
import { ExternalLogin, type LoginProvider } from './provider.entity.js';
import type { Claims } from './upstream.js';

/** One refusal for every reason, so that a provider's user cannot learn whether an address has an account here. */
export function noAccount({ displayName }: LoginProvider): ApiError {
  return new ApiError(
    403,
    'ExternalLogin.NotAllowed',
    `This ${displayName} account cannot sign in here. Check that its address is verified, or sign in another way.`,
  );
}

/** A provider's claim is input like any other. */
function claimAs(type: FieldType, claim: unknown): string | undefined {
  const value = type.normalise?.(claim);
  return type.accepts(value) ? (value as string) : undefined;
}

/** Finds the user behind a provider's claims. */
@Injectable()
export class ExternalAccounts {
  constructor(
    @InjectRepository(ExternalLogin) private readonly links: Repository<ExternalLogin>,
    private readonly users: Users,
    private readonly log: AuthLog,
  ) {}

  async userFor(provider: LoginProvider, claims: Claims, visit: Visit): Promise<User | undefined> {
    if (!is.name(255).accepts(claims.sub)) return undefined;
    const { realmId } = provider;
    const key = { realmId, providerId: provider.id, issuer: provider.issuer, subject: claims.sub };
    const link = await this.links.findOneBy(key);
    if (link) return this.users.byId(realmId, link.userId);

    const user = await this.userByAddress(provider, claims, visit);
    if (!user) return undefined;
    await this.links
      .createQueryBuilder()
      .insert()
      .values({ ...key, userId: user.id })
      .orIgnore()
      .execute();
    await this.log.record(eventOf(visit, 'account.provider_linked', user.id, provider.slug));
    return user;
  }

  /** An address joins two accounts only if both sides have verified it. */
  private async userByAddress(
    provider: LoginProvider,
    claims: Claims,
    visit: Visit,
  ): Promise<User | undefined> {
    const email = claimAs(is.email, claims.email);
    // Some providers send the flag as text.
    if (email === undefined || (claims.email_verified !== true && claims.email_verified !== 'true'))
      return undefined;

    // To the provider, a Kelvin sign is not the letter that it is normalised to here.
    if (/[^ -~].*@/.test(String(claims.email)) && !/[^ -~]/.test(email)) return undefined;

    const existing = await this.users.byEmail(provider.realmId, email);
    if (existing) return existing.emailVerified && !existing.isLocked ? existing : undefined;
    if (!provider.autoCreateUsers || !maySignUp(visit.realm, email)) return undefined;

    const [firstName, lastName] = [claims.given_name, claims.family_name].map((name) =>
      claimAs(is.personName, name),
    );
    const user = await this.users.ownerOf(provider.realmId, { email, firstName, lastName });
    await this.log.record(eventOf(visit, 'account.created', user.id, 'provider'));
    return user;
  }
}
