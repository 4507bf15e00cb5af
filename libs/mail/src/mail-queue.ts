import { Injectable } from '@nestjs/common';
import { Sql } from '#database';
import { Clock, SECOND } from '#kernel';

export interface QueueSummary {
  waiting: number;
  /** Those of the waiting that have needed more than one attempt. */
  failing: number;
  /** Absent while nothing waits. */
  oldestSeconds?: number;
}

/** A look at one realm's share of the outbox. */
@Injectable()
export class MailQueue {
  constructor(
    private readonly sql: Sql,
    private readonly clock: Clock,
  ) {}

  async summary(realmId: string): Promise<QueueSummary> {
    const [row] = await this.sql.rows<{ waiting: number; failing: number; oldest: Date | null }>(
      `SELECT count(*)::integer AS waiting, count(*) FILTER (WHERE attempts > 1)::integer AS failing,
         min(queued_at) AS oldest
       FROM mail_outbox WHERE realm_id = $1`,
      [realmId],
    );
    if (!row?.oldest) return { waiting: 0, failing: 0 };
    const oldestSeconds = Math.max(0, Math.floor((this.clock.now() - row.oldest.getTime()) / SECOND));
    return { waiting: row.waiting, failing: row.failing, oldestSeconds };
  }
}
