import { availableParallelism } from 'node:os';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { hash, verify } from '@node-rs/argon2';
import { randomToken } from '#kernel';
import { HashQueue } from './hash-queue.js';

/** argon2id, the library's default algorithm, at 19 MiB and two passes. */
const PARAMETERS = { memoryCost: 19 * 1024, timeCost: 2, parallelism: 1 };
const CURRENT_PREFIX = `$argon2id$v=19$m=${PARAMETERS.memoryCost},t=${PARAMETERS.timeCost},p=${PARAMETERS.parallelism}$`;

/** One less than Node's four worker threads, which files and DNS need too. */
const MOST_AT_ONCE = 3;
const QUEUE_PLACES = 320;

const ARGON2_HASH =
  /^\$argon2(?:id|i|d)\$v=(?:16|19)\$m=(\d+),t=(\d+),p=(\d+)\$[A-Za-z0-9+/]{11,64}\$[A-Za-z0-9+/]{16,86}$/;
const COSTLIEST = { memoryKib: 256 * 1024, passes: 16, lanes: 16 };

/** An argon2 hash that a login can afford to check. */
export function isPasswordHash(text: string): boolean {
  const [memoryKib = 0, passes = 0, lanes = 0] = (ARGON2_HASH.exec(text) ?? []).slice(1).map(Number);
  const isWithin = (value: number, least: number, most: number): boolean => value >= least && value <= most;
  return (
    isWithin(lanes, 1, COSTLIEST.lanes) &&
    isWithin(passes, 1, COSTLIEST.passes) &&
    isWithin(memoryKib, 8 * lanes, COSTLIEST.memoryKib)
  );
}

@Injectable()
export class PasswordHasher implements OnModuleInit {
  private readonly queue = new HashQueue(Math.min(availableParallelism(), MOST_AT_ONCE), QUEUE_PLACES);
  private decoy = '';

  async onModuleInit(): Promise<void> {
    this.decoy = await this.hash(randomToken());
  }

  hash(password: string, trustedUserId?: string): Promise<string> {
    return this.queue.run(() => hash(password, PARAMETERS), trustedUserId);
  }

  /** With no hash to check it checks a decoy, so an unknown user takes as long as a known one. */
  async matches(password: string, stored?: string | null, trustedUserId?: string): Promise<boolean> {
    const isMatch = await this.queue.run(
      () =>
        verify(stored ?? this.decoy, password).catch(() => verify(this.decoy, password).then(() => false)),
      trustedUserId,
    );
    return isMatch && typeof stored === 'string';
  }

  /** A hash of any other cost, higher too, would tell its user from an unknown one by the time it takes. */
  isCurrent(stored: string): boolean {
    return stored.startsWith(CURRENT_PREFIX);
  }
}
