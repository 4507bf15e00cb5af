import { Injectable } from '@nestjs/common';
import { MINUTE, type Site } from '#kernel';
import { type Mail, Outbox } from '#mail';
import { pageFor, withParameters } from '../mail-link.js';
import type { ProofKind } from '../proofs/proof.js';
import { Proofs } from '../proofs/proofs.js';
import type { User } from '../users/user.entity.js';
import { Users } from '../users/users.js';

const MAGIC_LINK: ProofKind<{ email: string }> = { purpose: 'magic-link', lifetimeMs: 15 * MINUTE };

interface QueuedRequest {
  email: string;
  page: string;
  brand: string;
}

@Injectable()
export class MagicLinks {
  private readonly queue = this.outbox.define('magic-link', (queued: QueuedRequest, realmId) =>
    this.resolve(queued, realmId),
  );

  constructor(
    private readonly outbox: Outbox,
    private readonly proofs: Proofs,
    private readonly users: Users,
  ) {}

  request(site: Site, email: string, returnUrl?: string): Promise<void> {
    const page = withParameters(pageFor(site, 'magicLogin'), { returnUrl });
    return this.queue(site.realm.id, { email, page, brand: site.realm.settings.branding.name });
  }

  async redeem(realmId: string, userId: string, token: string): Promise<User | undefined> {
    const proof = await this.proofs.findToken(MAGIC_LINK, realmId, token);
    const user =
      proof?.userId === userId.toLowerCase() ? await this.users.byId(realmId, proof.userId) : undefined;
    if (!proof || user?.email !== proof.data.email || !(await this.proofs.spend(proof))) return undefined;
    await this.users.markVerified(user);
    return user;
  }

  private async resolve({ email, page, brand }: QueuedRequest, realmId: string): Promise<Mail | undefined> {
    const user = await this.users.byEmail(realmId, email);
    if (!user) return undefined;

    const proof = { realmId, holder: user.id, userId: user.id, data: { email } };
    const { secret: token, expiresAt } = await this.proofs.mintToken(MAGIC_LINK, proof);
    const letter = {
      brand,
      subject: `Your sign-in link for ${brand}`,
      opening: 'Open this link to sign in:',
      link: { label: 'Sign in', url: withParameters(page, { userId: user.id, token }) },
      closing: 'It works once, for 15 minutes. If you did not ask for it, you can ignore this mail.',
    };
    return { to: email, letter, expiresAt };
  }
}
