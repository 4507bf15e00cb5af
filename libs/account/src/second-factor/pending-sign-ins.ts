import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { CookieJar } from '#http';
import { MINUTE } from '#kernel';
import type { SecondFactor } from '../answers.js';
import type { Proof, ProofKind } from '../proofs/proof.js';
import { Proofs } from '../proofs/proofs.js';
import type { SignInChoices } from '../sessions/sign-in-method.js';
import type { User } from '../users/user.entity.js';
import { Users } from '../users/users.js';

const PENDING_COOKIE = 'Modgud.Mfa';

interface FirstFactorPassed extends SignInChoices {
  due: SecondFactor[];
  epoch: number;
}

const FIRST_FACTOR: ProofKind<FirstFactorPassed> = { purpose: 'first-factor', lifetimeMs: 5 * MINUTE };

export interface PendingSignIn {
  user: User;
  proof: Proof<FirstFactorPassed>;
}

/** A sign-in that waits for its second factor. Its cookie is no session: only the second-factor routes read it. */
@Injectable()
export class PendingSignIns {
  constructor(
    private readonly proofs: Proofs,
    private readonly users: Users,
  ) {}

  async start(user: User, choices: SignInChoices, due: SecondFactor[], cookies: CookieJar): Promise<void> {
    const data = { ...choices, due, epoch: user.epoch };
    const proof = { realmId: user.realmId, holder: randomUUID(), userId: user.id, data };
    cookies.set(
      PENDING_COOKIE,
      (await this.proofs.mintToken(FIRST_FACTOR, proof)).secret,
      FIRST_FACTOR.lifetimeMs,
    );
  }

  async current(realmId: string, cookies: CookieJar): Promise<PendingSignIn | undefined> {
    const token = cookies.get(PENDING_COOKIE);
    const proof = token ? await this.proofs.findToken(FIRST_FACTOR, realmId, token) : undefined;
    const user = proof?.userId ? await this.users.byId(realmId, proof.userId) : undefined;
    return proof && user?.epoch === proof.data.epoch && !user.isLocked ? { user, proof } : undefined;
  }

  end({ proof }: PendingSignIn, cookies: CookieJar): Promise<boolean> {
    cookies.clear(PENDING_COOKIE);
    return this.proofs.spend(proof);
  }
}
