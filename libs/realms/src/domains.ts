import { type EntityManager, IsNull, MoreThanOrEqual } from 'typeorm';
import { violatedConstraint } from '#database';
import { ApiError } from '#kernel';
import { DomainEntity } from './entities.js';

/** Replaces the domains of a realm or of one of its applications. Those from `PUBLIC_URL` stay. */
export async function replaceDomains(
  manager: EntityManager,
  realmId: string,
  applicationId: string | null,
  hosts: readonly string[],
): Promise<void> {
  const owner = { realmId, applicationId: applicationId ?? IsNull() };
  await manager.delete(DomainEntity, { ...owner, position: MoreThanOrEqual(0) });
  const kept = new Set((await manager.findBy(DomainEntity, owner)).map(({ host }) => host));

  for (const [position, host] of hosts.entries()) {
    if (kept.has(host)) continue;
    await manager.insert(DomainEntity, { host, realmId, applicationId, position }).catch((error: unknown) => {
      if (violatedConstraint(error) !== 'domain_taken') throw error;
      throw new ApiError(
        409,
        'Domain.Taken',
        `The domain ${host} already belongs to a realm or an application.`,
      );
    });
  }
}
