import { Injectable } from '@nestjs/common';
import { MINUTE, type Realm } from '#kernel';
import { type Mail, Outbox } from '#mail';
import type { ProofKind } from '../proofs/proof.js';
import { Proofs } from '../proofs/proofs.js';
import type { User } from '../users/user.entity.js';
import { Users } from '../users/users.js';
import type { Candidate } from './second-factor-throttle.js';

const SECOND_FACTOR_CODE: ProofKind<null> = { purpose: 'second-factor-code', lifetimeMs: 10 * MINUTE };

interface QueuedRequest {
  userId: string;
  brand: string;
}

@Injectable()
export class MailedFactor {
  private readonly queue = this.outbox.define('second-factor-code', (queued: QueuedRequest, realmId) =>
    this.resolve(queued, realmId),
  );

  constructor(
    private readonly outbox: Outbox,
    private readonly proofs: Proofs,
    private readonly users: Users,
  ) {}

  request(user: User, realm: Realm): Promise<void> {
    return this.queue(realm.id, { userId: user.id, brand: realm.settings.branding.name });
  }

  async check(user: User, code: string): Promise<Candidate | undefined> {
    const proof = await this.proofs.checkCode(SECOND_FACTOR_CODE, user.realmId, user.id, code);
    return proof && { method: 'email', use: () => this.proofs.spend(proof) };
  }

  private async resolve({ userId, brand }: QueuedRequest, realmId: string): Promise<Mail | undefined> {
    const user = await this.users.byId(realmId, userId);
    if (!user) return undefined;
    const proof = { realmId, holder: userId, userId, data: null };
    const { secret: code, expiresAt } = await this.proofs.mintCode(SECOND_FACTOR_CODE, proof);
    const letter = {
      brand,
      subject: `Your verification code for ${brand}`,
      opening: 'Enter this code to finish signing in:',
      code,
      closing:
        'It works once, for 10 minutes. If you are not signing in, someone has your password: change it now.',
    };
    return { to: user.email, letter, expiresAt };
  }
}
