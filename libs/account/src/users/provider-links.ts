import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import { Sql } from '#database';
import { ApiError, ValidationError } from '#kernel';
import { ExternalLogin, LoginProvider } from '../providers/provider.entity.js';
import type { UserKey } from './user.entity.js';

/** A user's account at a login provider, which is named by its slug. */
export interface ProviderLink {
  provider: string;
  subject: string;
}

export type OwnedLink = ProviderLink & { userId: string };

const GIVEN_LINKS = `json_to_recordset($2) given ("userId" uuid, provider text, subject text)
  JOIN login_provider ON (login_provider.realm_id, slug) = ($1, given.provider)`;

export function refuseUnknownProviders(links: readonly ProviderLink[], slugs: ReadonlySet<string>): void {
  const unknown = links.find(({ provider }) => !slugs.has(provider));
  if (!unknown) return;
  throw new ValidationError({
    externalLogins: [`names "${unknown.provider}", which is not a login provider of this realm`],
  });
}

export function linkTaken(): ApiError {
  return new ApiError(409, 'User.ExternalLoginTaken', 'Another user has that external login.');
}

/** The links that an admin sets. Those that a sign-in makes are in `ExternalAccounts`. */
@Injectable()
export class ProviderLinks {
  constructor(
    private readonly dataSource: DataSource,
    private readonly sql: Sql,
  ) {}

  async slugs(realmId: string, manager = this.dataSource.manager): Promise<Set<string>> {
    return new Set((await manager.findBy(LoginProvider, { realmId })).map(({ slug }) => slug));
  }

  /** Leaves out a link to an issuer that its provider no longer has. */
  async of(realmId: string, userIds: string[]): Promise<Map<string, ProviderLink[]>> {
    const rows = await this.sql.rows<{ userId: string; links: ProviderLink[] }>(
      `SELECT user_id AS "userId",
         json_agg(json_build_object('provider', slug, 'subject', subject) ORDER BY slug, subject) AS links
       FROM external_login link JOIN login_provider ON (id, login_provider.issuer) = (provider_id, link.issuer)
       WHERE link.realm_id = $1 AND user_id = ANY ($2) GROUP BY user_id`,
      [realmId, userIds],
    );
    return new Map(rows.map(({ userId, links }) => [userId, links]));
  }

  /** Those of the links that somebody has already. */
  taken(realmId: string, links: readonly ProviderLink[]): Promise<ProviderLink[]> {
    return this.sql.rows(
      `SELECT given.provider, given.subject FROM ${GIVEN_LINKS}, LATERAL (
         SELECT FROM external_login
         WHERE (provider_id, issuer, subject) = (login_provider.id, login_provider.issuer, given.subject) LIMIT 1
       ) found`,
      [realmId, JSON.stringify(links)],
    );
  }

  async replace(
    { realmId, id: userId }: UserKey,
    links: ProviderLink[],
    manager: EntityManager,
  ): Promise<void> {
    refuseUnknownProviders(links, await this.slugs(realmId, manager));
    await manager.delete(ExternalLogin, { realmId, userId });
    await this.add(
      realmId,
      links.map((link) => ({ ...link, userId })),
      manager,
    );
  }

  async add(realmId: string, links: readonly OwnedLink[], manager: EntityManager): Promise<void> {
    if (links.length === 0) return;
    const added = await this.sql.rows(
      `INSERT INTO external_login (realm_id, user_id, provider_id, issuer, subject)
       SELECT realm_id, "userId", id, issuer, subject FROM ${GIVEN_LINKS} ON CONFLICT DO NOTHING RETURNING 1`,
      [realmId, JSON.stringify(links)],
      manager,
    );
    if (added.length < links.length) throw linkTaken();
  }
}
