import { Injectable } from '@nestjs/common';
import { Sql } from '#database';
import { Clock } from '#kernel';
import type { UserKey } from '../users/user.entity.js';

export interface Quota {
  kind: string;
  most: number;
  /** When the period that this mail would open ends, in milliseconds since the epoch. */
  until: number;
}

/** Bounds mail that a user did not ask for. It is no rate limit: no setting, mode or failed store lifts it. */
@Injectable()
export class NoticeQuota {
  constructor(
    private readonly sql: Sql,
    private readonly clock: Clock,
  ) {}

  /** `at` is when the cause occurred, which can be a period earlier than when its job is worked on. */
  async take(
    { realmId, id }: UserKey,
    { kind, most, until }: Quota,
    at = this.clock.now(),
  ): Promise<boolean> {
    const taken = await this.sql.rows(
      `INSERT INTO notice_quota AS quota (realm_id, user_id, kind, used, expires_at) VALUES ($1, $2, $3, 1, $4)
       ON CONFLICT (realm_id, user_id, kind) DO UPDATE SET
         used = CASE WHEN quota.expires_at <= $5 THEN 1 ELSE quota.used + 1 END,
         expires_at = CASE WHEN quota.expires_at <= $5 THEN $4 ELSE quota.expires_at END
       WHERE quota.expires_at <= $5 OR quota.used < $6
       RETURNING 1`,
      [realmId, id, kind, new Date(until), new Date(at), most],
    );
    return taken.length > 0;
  }
}
