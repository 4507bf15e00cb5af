import { randomInt } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { type Challenge, createChallenge, type Payload, verifySolution } from 'altcha-lib';
import { deriveKey } from 'altcha-lib/algorithms/pbkdf2';
import { Clock, Keyring, MINUTE, SECOND } from '#kernel';

const LIFETIME_MS = 5 * MINUTE;
/** Well beyond its lifetime, since the clock of the instance that issued it may be ahead. */
export const SOLUTION_REMEMBERED_MS = 3 * LIFETIME_MS;
const LONGEST_SOLUTION = 2048;
/** Enough that a browser spends its time hashing and not calling, and few enough that one try, which issuing takes, is cheap. */
const ROUNDS_PER_TRY = 500;

/** What a solution is good for. */
export interface Purpose {
  realmId: string;
  policy: string;
  /** As the limiter counts it, such as `['name', address]`. */
  target: readonly (string | undefined)[];
}

/** ALTCHA proofs of work. The purpose goes into the keys that sign one, so issuing it stores nothing. */
@Injectable()
export class Challenges {
  constructor(
    private readonly keyring: Keyring,
    private readonly clock: Clock,
  ) {}

  issue(purpose: Purpose, difficulty: number): Promise<Challenge> {
    const cost = Math.min(ROUNDS_PER_TRY, difficulty);
    return createChallenge({
      algorithm: 'PBKDF2/SHA-256',
      cost,
      counter: randomInt(Math.round((2 * difficulty) / cost)),
      expiresAt: this.clock.date(LIFETIME_MS),
      deriveKey,
      ...this.secretsFor(purpose),
    });
  }

  /**
   * The id of a genuine, current solution; whether it has been used is for its counter to say. The challenge holds
   * a signature of its answer, so checking takes two HMACs and derives no key.
   */
  async idOf(header: string | undefined, purpose: Purpose): Promise<string | undefined> {
    if (!header || header.length > LONGEST_SOLUTION) return undefined;
    try {
      const { challenge, solution } = JSON.parse(Buffer.from(header, 'base64').toString()) as Payload;
      const { expiresAt = 0, nonce } = challenge.parameters;
      if (expiresAt * SECOND <= this.clock.now()) return undefined;
      const { verified } = await verifySolution({
        challenge,
        solution,
        deriveKey,
        ...this.secretsFor(purpose),
      });
      return verified ? nonce : undefined;
    } catch {
      // It has some other shape, and so counts as none.
      return undefined;
    }
  }

  private secretsFor({
    realmId,
    policy,
    target,
  }: Purpose): Record<'hmacSignatureSecret' | 'hmacKeySignatureSecret', string> {
    const secret = this.keyring.hash('challenge', realmId, policy, JSON.stringify(target));
    return { hmacSignatureSecret: `${secret} challenge`, hmacKeySignatureSecret: `${secret} answer` };
  }
}
