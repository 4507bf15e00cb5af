import { Injectable } from '@nestjs/common';
import { AuthLog } from '#audit';
import { type CallerContext, MINUTE } from '#kernel';
import { type Mail, Outbox } from '#mail';
import type { ProofKind } from '../proofs/proof.js';
import { Proofs } from '../proofs/proofs.js';
import { type QueuedCaller, toQueuedCaller } from '../queued-decisions.js';
import { maySignUp, SignUpGate } from '../registration/sign-up-gate.js';
import type { User } from '../users/user.entity.js';
import { Users } from '../users/users.js';
import { eventOf, type Visit } from '../visit.js';
import type { CodeRequest } from './otp.bodies.js';

const SIGN_IN_CODE: ProofKind<CodeRequest> = { purpose: 'sign-in-code', lifetimeMs: 10 * MINUTE };

interface QueuedRequest {
  request: CodeRequest;
  caller: QueuedCaller;
  brand: string;
}

/** Signing in by mailed code. For an unknown address the code is also its pending registration. */
@Injectable()
export class SignInCodes {
  private readonly queue = this.outbox.define('sign-in-code', (queued: QueuedRequest, realmId) =>
    this.resolve(queued, realmId),
  );

  constructor(
    private readonly outbox: Outbox,
    private readonly proofs: Proofs,
    private readonly users: Users,
    private readonly gate: SignUpGate,
    private readonly log: AuthLog,
  ) {}

  request(request: CodeRequest, caller: CallerContext): Promise<void> {
    const { id, settings } = caller.realm;
    return this.queue(id, { request, caller: toQueuedCaller(caller), brand: settings.branding.name });
  }

  async redeem(visit: Visit, email: string, code: string): Promise<User | undefined> {
    const { realm } = visit;
    const proof = await this.proofs.checkCode(SIGN_IN_CODE, realm.id, email, code);
    if (!proof || !(await this.proofs.spend(proof))) return undefined;

    const user = await this.users.byEmail(realm.id, email);
    if (user) {
      await this.users.markVerified(user);
      return user;
    }
    // Sign-up may have been closed since the code was sent.
    if (proof.userId !== null || !maySignUp(realm, email)) return undefined;
    const created = await this.users.ownerOf(realm.id, proof.data);
    await this.log.record(eventOf(visit, 'account.created', created.id, 'code'));
    return created;
  }

  private async resolve(
    { request, caller, brand }: QueuedRequest,
    realmId: string,
  ): Promise<Mail | undefined> {
    const { email } = request;
    const user = await this.users.byEmail(realmId, email);
    if (!user && !(await this.gate.admits(realmId, email, caller, 'native-otp'))) return undefined;

    const proof = { realmId, holder: email, userId: user?.id, data: request };
    const { secret: code, expiresAt } = await this.proofs.mintCode(SIGN_IN_CODE, proof);
    const letter = {
      brand,
      subject: `Your sign-in code for ${brand}`,
      opening: user ? 'Enter this code to sign in:' : 'Enter this code to create your account and sign in:',
      code,
      closing: 'It works once, for 10 minutes. If you did not ask for it, you can ignore this mail.',
    };
    return { to: email, letter, expiresAt };
  }
}
