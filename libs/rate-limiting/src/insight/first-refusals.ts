import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { AuthLog } from '#audit';
import { Clock, MINUTE } from '#kernel';
import type { Refusal } from './recent-refusals.js';

const MOST_EVENTS_A_MINUTE = 30;

/** Tells the auth log of a source's first refusal in a window, so that a blocked office can be found. */
@Injectable()
export class FirstRefusals {
  private readonly quietUntil = new LRUCache<string, number>({ max: 10_000 });
  private readonly raised = new Map<string, number>();
  private minute = 0;
  private writing: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly log: AuthLog,
    private readonly clock: Clock,
  ) {}

  add(
    realmId: string,
    sourceKey: string,
    refusal: Refusal,
    window: { endsAt: number; lengthMs: number },
  ): void {
    const { policy, dimension, mode, ipAddress } = refusal;
    const key = [realmId, sourceKey, policy, dimension, mode].join(' ');
    if ((this.quietUntil.get(key) ?? 0) > this.clock.now() || !this.hasRoom(`${realmId} ${dimension}`))
      return;

    this.quietUntil.set(key, window.endsAt);
    const reasonCode = [policy, dimension, ...(mode === 'enforce' ? [] : [mode])].join(':');
    // Every instance arrives at this key for one window, so they share one row.
    const sharedKey = `${key} ${Math.floor(window.endsAt / window.lengthMs)}`;
    const written = this.log.recordOnce(
      { realmId, eventType: 'security.rate_limited', ipAddress, reasonCode },
      sharedKey,
    );
    this.writing = Promise.all([this.writing, written]).then(() => undefined);
  }

  async save(): Promise<void> {
    await this.writing;
  }

  /** Counted for each dimension apart, so that a flood at one mailbox cannot crowd out a blocked source. */
  private hasRoom(key: string): boolean {
    const minute = Math.floor(this.clock.now() / MINUTE);
    if (minute !== this.minute) this.raised.clear();
    this.minute = minute;
    const raised = (this.raised.get(key) ?? 0) + 1;
    this.raised.set(key, raised);
    return raised <= MOST_EVENTS_A_MINUTE;
  }
}
