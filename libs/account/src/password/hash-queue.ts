import { setTimeout as delay } from 'node:timers/promises';
import { Batcher, temporarilyUnavailable } from '#kernel';

/**
 * Overflow is answered a few at a time. All at once, callers who retry would fill every turn of the event loop,
 * and an owner's login, which takes a dozen turns, would wait behind all of them in each.
 */
const REFUSALS_PER_TURN = 2;
/** Holds a connection that retries at once to four requests a second. It is a tenth of the wait in a full queue. */
const REFUSAL_HELD_MS = 250;

/** Else one user with a trusted device could keep every new browser out, just by signing in without pause. */
const MOST_TRUSTED_IN_A_ROW = 7;

interface Turn {
  start: () => void;
  refuse: (reason: unknown) => void;
}

/**
 * Bounds password hashing. Devices that are trusted for the user they name go first, taking turns by user,
 * and have places of their own, so neither strangers nor one greedy user can crowd them out.
 */
export class HashQueue {
  private readonly strangers: Turn[] = [];
  /** In the order of whose turn it is. */
  private readonly trusted = new Map<string, Turn[]>();
  private readonly refusals = new Batcher<undefined, void>(() => Promise.resolve([]), REFUSALS_PER_TURN);
  private trustedCount = 0;
  private trustedInARow = 0;
  private running = 0;

  constructor(
    private readonly concurrency: number,
    private readonly places: number,
  ) {}

  async run<Result>(work: () => Promise<Result>, trustedUserId?: string): Promise<Result> {
    if (this.running < this.concurrency) this.running++;
    else await new Promise<void>((start, refuse) => this.join({ start, refuse }, trustedUserId));
    try {
      return await work();
    } finally {
      const next = this.next();
      if (next) next.start();
      else this.running--;
    }
  }

  get hasRoomForStrangers(): boolean {
    return this.strangers.length < this.places;
  }

  async turnAway(): Promise<never> {
    await delay(REFUSAL_HELD_MS);
    await this.refusals.add(undefined);
    throw temporarilyUnavailable('Too many people are signing in at once. Please try again in a moment.');
  }

  private join(turn: Turn, userId?: string): void {
    if (userId === undefined) {
      if (this.strangers.push(turn) > this.places) this.turnAwayLast(this.strangers);
      return;
    }
    this.trusted.set(userId, [...(this.trusted.get(userId) ?? []), turn]);
    if (++this.trustedCount <= this.places) return;

    const [greediest, line] = [...this.trusted].reduce((most, next) =>
      next[1].length >= most[1].length ? next : most,
    );
    this.turnAwayLast(line);
    this.trustedCount--;
    if (line.length === 0) this.trusted.delete(greediest);
  }

  private next(): Turn | undefined {
    const isStrangersTurn = this.trustedInARow >= MOST_TRUSTED_IN_A_ROW && this.strangers.length > 0;
    const trusted = isStrangersTurn ? undefined : this.nextTrusted();
    this.trustedInARow = trusted ? this.trustedInARow + 1 : 0;
    return trusted ?? this.strangers.shift();
  }

  private nextTrusted(): Turn | undefined {
    const [first] = this.trusted;
    if (!first) return undefined;
    const [userId, [turn, ...rest]] = first;
    this.trusted.delete(userId);
    if (rest.length > 0) this.trusted.set(userId, rest);
    this.trustedCount--;
    return turn;
  }

  private turnAwayLast(line: Turn[]): void {
    const turn = line.pop();
    this.turnAway().catch((busy: unknown) => turn?.refuse(busy));
  }
}
