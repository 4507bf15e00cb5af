import { availableParallelism } from 'node:os';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { hash, verify } from '@node-rs/argon2';
import { randomToken } from '#kernel';
import { checkFor } from './formats/formats.js';
import { HashQueue } from './hash-queue.js';

/** argon2id, the library's default algorithm, at 19 MiB and two passes. */
const PARAMETERS = { memoryCost: 19 * 1024, timeCost: 2, parallelism: 1 };
const CURRENT_PREFIX = `$argon2id$v=19$m=${PARAMETERS.memoryCost},t=${PARAMETERS.timeCost},p=${PARAMETERS.parallelism}$`;

/** One less than Node's four worker threads, which files and DNS need too. */
const MOST_AT_ONCE = 3;
const QUEUE_PLACES = 320;

@Injectable()
export class PasswordHasher implements OnModuleInit {
  readonly queue = new HashQueue(Math.min(availableParallelism(), MOST_AT_ONCE), QUEUE_PLACES);
  private decoy = '';

  async onModuleInit(): Promise<void> {
    this.decoy = await this.hash(randomToken());
  }

  hash(password: string, trustedUserId?: string): Promise<string> {
    return this.queue.run(() => hash(password, PARAMETERS), trustedUserId);
  }

  /** With no hash to check it checks a decoy, so an unknown user takes as long as a known one. */
  matches(password: string, stored?: string | null, trustedUserId?: string): Promise<boolean> {
    return this.queue.run(async () => {
      // bcrypt and PBKDF2 take a NUL for padding, so one would match a hash of the empty password.
      const isCheckable = stored && (this.isCurrent(stored) || !password.includes('\0'));
      const isMatch = isCheckable ? await checkFor(stored)?.(password).catch(() => undefined) : undefined;
      // An imported hash may cost next to nothing, and a quick refusal would give its user away.
      if (isMatch === undefined || (!isMatch && !this.isCurrent(stored ?? '')))
        await verify(this.decoy, password);
      return isMatch ?? false;
    }, trustedUserId);
  }

  /** A hash of any other cost, higher too, would tell its user from an unknown one by the time it takes. */
  isCurrent(stored: string): boolean {
    return stored.startsWith(CURRENT_PREFIX);
  }
}
