import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { MoreThan, Repository } from 'typeorm';
import type { CookieJar } from '#http';
import { Clock, DAY, HOUR, Keyring, randomToken } from '#kernel';
import type { User } from '../users/user.entity.js';
import { Session } from './session.entity.js';

const SESSION_COOKIE = 'Modgud.Auth';
const LIFETIME_MS = 12 * HOUR;
const REMEMBERED_LIFETIME_MS = 30 * DAY;

@Injectable()
export class Sessions {
  constructor(
    @InjectRepository(Session) private readonly repository: Repository<Session>,
    private readonly keyring: Keyring,
    private readonly clock: Clock,
  ) {}

  async current(realmId: string, cookies: CookieJar): Promise<Session | undefined> {
    const token = cookies.get(SESSION_COOKIE);
    if (!token) return undefined;
    const where = { realmId, tokenHash: this.hash(token), expiresAt: MoreThan(this.clock.date()) };
    const [session] = await this.repository.find({ where, relations: { user: true } });
    return session;
  }

  /** Always a new session, in place of the browser's last: a token planted beforehand gains nothing. */
  async start({ realmId, id: userId }: User, cookies: CookieJar, rememberMe = false): Promise<void> {
    await this.revoke(realmId, cookies);
    const token = randomToken();
    const lifetimeMs = rememberMe ? REMEMBERED_LIFETIME_MS : LIFETIME_MS;
    await this.repository.insert({
      id: randomUUID(),
      realmId,
      userId,
      tokenHash: this.hash(token),
      signedInAt: this.clock.date(),
      expiresAt: this.clock.date(lifetimeMs),
    });
    cookies.set(SESSION_COOKIE, token, lifetimeMs);
  }

  async end(realmId: string, cookies: CookieJar): Promise<void> {
    await this.revoke(realmId, cookies);
    cookies.clear(SESSION_COOKIE);
  }

  private async revoke(realmId: string, cookies: CookieJar): Promise<void> {
    const token = cookies.get(SESSION_COOKIE);
    if (token) await this.repository.delete({ realmId, tokenHash: this.hash(token) });
  }

  private hash(token: string): string {
    return this.keyring.hash('session', token);
  }
}
