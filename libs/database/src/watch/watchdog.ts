import { Logger } from '@nestjs/common';
import type pg from 'pg';
import { SECOND } from '#kernel';
import { NoAnswerError } from '../errors.js';
import { probe } from './probe.js';
import { WatchedClient } from './watched-client.js';

/** Time is counted in looks, so a process that stalls does not blame the database. */
const LOOKS_PER_SECOND = 4;
const SUSPECT_AFTER = LOOKS_PER_SECOND;
const LOST_AFTER = 3 * LOOKS_PER_SECOND;

type Connected = Parameters<pg.Client['connect']>[0];

/**
 * Tells a database that has gone silent from a statement that is merely slow, which no timeout can. When a pooled
 * connection waits, it asks on another. While anything answers, the statement may take as long as it likes. When
 * nothing does, all that waits is failed, and so is every new attempt, until a probe gets through.
 */
export class Watchdog {
  private readonly logger = new Logger(Watchdog.name);
  private readonly clients = new Set<WatchedClient>();
  private timer?: NodeJS.Timeout;
  private isAway = false;
  private isProbing = false;
  private looksSinceProbe = 0;
  private looksSinceAnswer = 0;

  constructor(private readonly url: string) {}

  /** For the pool to make its connections of. */
  clientClass(): typeof WatchedClient {
    const admit = (client: WatchedClient): boolean => this.admit(client);
    return class extends WatchedClient {
      override connect(): Promise<pg.Client>;
      override connect(callback: Connected): void;
      override connect(callback?: Connected): Promise<pg.Client> | void {
        if (!callback) return admit(this) ? super.connect() : Promise.reject(silence());
        return admit(this) ? super.connect(callback) : process.nextTick(callback, silence());
      }
    };
  }

  start(): void {
    this.timer = setInterval(() => this.look(), SECOND / LOOKS_PER_SECOND).unref();
  }

  stop(): void {
    clearInterval(this.timer);
  }

  private admit(client: WatchedClient): boolean {
    if (this.isAway) return false;
    this.clients.add(client);
    client.on('drain', () => (this.looksSinceAnswer = 0)).once('end', () => this.clients.delete(client));
    return true;
  }

  private look(): void {
    this.looksSinceAnswer++;
    for (const client of this.clients) client.look();
    if (this.isProbing || ++this.looksSinceProbe < LOOKS_PER_SECOND) return;
    if (!this.isAway && this.silentFor(SUSPECT_AFTER).length === 0) return;

    this.isProbing = true;
    this.looksSinceProbe = 0;
    void this.investigate().finally(() => (this.isProbing = false));
  }

  private async investigate(): Promise<void> {
    const overdue = this.silentFor(LOST_AFTER);
    const backends = overdue.flatMap(({ processID }) => processID ?? []);
    const { isAlive, notWorking } = await probe(this.url, backends);

    // A lost answer may be just a late one, so what has come in meanwhile is read first.
    await new Promise((resolve) => setImmediate(resolve));
    for (const client of overdue) client.look();
    if (isAlive) {
      if (this.isAway) this.logger.log('The database is back');
      this.isAway = false;
      this.cutLost(notWorking);
    } else if (!this.isAway && this.looksSinceAnswer >= LOST_AFTER) {
      // A probe can also fail at once for a cause of its own, such as a want of file descriptors.
      this.logger.error('The database has stopped answering');
      this.isAway = true;
      for (const client of this.clients) client.cut(silence());
    }
  }

  /** After a failover, or once a firewall has forgotten it, a connection waits for a statement that nobody runs. */
  private cutLost(notWorking: number[]): void {
    const isLost = ({ processID }: WatchedClient): boolean => notWorking.includes(processID ?? 0);
    const lost = this.silentFor(LOST_AFTER).filter(isLost);
    if (lost.length === 0) return;

    this.logger.error({ connections: lost.length }, 'Connections to the database were lost');
    for (const client of lost) client.cut(silence());
  }

  private silentFor(looks: number): WatchedClient[] {
    return [...this.clients].filter(({ silentLooks }) => silentLooks >= looks);
  }
}

function silence(): NoAnswerError {
  return new NoAnswerError('The database does not answer.');
}
