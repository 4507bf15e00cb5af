import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { MoreThan, Repository } from 'typeorm';
import { findPage, type Page, type PageRequest, Sql } from '#database';
import { Clock, DAY, Keyring, randomToken, secretsMatch } from '#kernel';
import type { UserKey } from '../users/user.entity.js';
import type { Visit } from '../visit.js';
import { TrustedDevice } from './device.entity.js';

const DEVICE_COOKIE = 'Modgud.Device';
const LIFETIME_MS = 90 * DAY;
const MOST_USERS = 10;

/** A browser that has completed a sign-in before, and the users it is trusted for. */
export interface Device {
  token: string;
  hash: string;
  /** For each of those users, an id that stays the same when the token is replaced. */
  idByUser: ReadonlyMap<string, string>;
}

export type DeviceView = Pick<TrustedDevice, 'id' | 'userAgent' | 'createdAt' | 'lastUsedAt'> & {
  isCurrent: boolean;
};

@Injectable()
export class Devices {
  constructor(
    @InjectRepository(TrustedDevice) private readonly repository: Repository<TrustedDevice>,
    private readonly sql: Sql,
    private readonly keyring: Keyring,
    private readonly clock: Clock,
  ) {}

  /** A forged, foreign, expired or forgotten token is no device. The work does not depend on who is being named. */
  async recognise({ realm, cookies, deviceHeader }: Visit): Promise<Device | undefined> {
    const token = [deviceHeader, cookies.get(DEVICE_COOKIE)].find((given) => this.isGenuine(realm.id, given));
    if (token === undefined) return undefined;
    const hash = this.hashOf(token);
    const rows = await this.repository.findBy({ realmId: realm.id, deviceHash: hash, ...this.live() });
    return rows.length > 0
      ? { token, hash, idByUser: new Map(rows.map(({ userId, id }) => [userId, id])) }
      : undefined;
  }

  /** Trusts this browser for the user, or renews that. */
  async trust(user: UserKey & { epoch: number }, visit: Visit): Promise<void> {
    const device = await this.recognise(visit);
    // Another user may have kept this token alive through a reset, which starts a new epoch.
    if (device && !device.idByUser.has(user.id) && user.epoch > 0) return this.trustAfresh(user, visit);
    await this.remember(user, device?.token ?? this.sign(user.realmId, randomToken()), visit);
  }

  /** Under a new id, so that a stolen copy of the old cookie does not regain what a reset has ended. */
  async trustAfresh(user: UserKey, visit: Visit): Promise<void> {
    const token = this.sign(user.realmId, randomToken());
    const before = await this.recognise(visit);
    if (before) {
      await this.repository.update(
        { realmId: user.realmId, deviceHash: before.hash },
        { deviceHash: this.hashOf(token) },
      );
    }
    await this.remember(user, token, visit);
  }

  list({ realmId, id: userId }: UserKey, request: PageRequest, current?: Device): Promise<Page<DeviceView>> {
    const options = {
      where: { realmId, userId, ...this.live() },
      order: { lastUsedAt: 'DESC', id: 'ASC' },
    } as const;
    return findPage(
      this.repository,
      request,
      options,
      ({ id, userAgent, createdAt, lastUsedAt, deviceHash }) => ({
        ...{ id, userAgent, createdAt, lastUsedAt },
        isCurrent: deviceHash === current?.hash,
      }),
    );
  }

  async forget({ realmId, id: userId }: UserKey, id: string): Promise<boolean> {
    return Boolean((await this.repository.delete({ realmId, userId, id })).affected);
  }

  async forgetAll({ realmId, id: userId }: UserKey, manager = this.repository.manager): Promise<void> {
    await manager.delete(TrustedDevice, { realmId, userId });
  }

  private async remember(
    { realmId, id }: UserKey,
    token: string,
    { cookies, userAgent }: Visit,
  ): Promise<void> {
    const hash = this.hashOf(token);
    await this.sql.rows(
      `INSERT INTO trusted_device (id, realm_id, user_id, device_hash, user_agent, created_at, last_used_at, expires_at)
       VALUES ($1, $2, $3, $4, $5, $6, $6, $7)
       ON CONFLICT (realm_id, device_hash, user_id)
       DO UPDATE SET user_agent = $5, last_used_at = $6, expires_at = $7, position = excluded.position`,
      [randomUUID(), realmId, id, hash, userAgent, this.clock.date(), this.clock.date(LIFETIME_MS)],
    );
    await this.sql.rows(
      `DELETE FROM trusted_device WHERE id IN (
         SELECT id FROM trusted_device WHERE realm_id = $1 AND device_hash = $2 ORDER BY position DESC OFFSET $3
       )`,
      [realmId, hash, MOST_USERS],
    );
    cookies.set(DEVICE_COOKIE, token, LIFETIME_MS);
  }

  private sign(realmId: string, id: string): string {
    return `${id}.${this.keyring.signCookie('device', realmId, id)}`;
  }

  private isGenuine(realmId: string, token?: string): boolean {
    return token !== undefined && secretsMatch(token, this.sign(realmId, token.split('.')[0] ?? ''));
  }

  private hashOf(token: string): string {
    return this.keyring.hash('device', token);
  }

  private live(): { expiresAt: ReturnType<typeof MoreThan<Date>> } {
    return { expiresAt: MoreThan(this.clock.date()) };
  }
}
