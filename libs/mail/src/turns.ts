interface Waiting {
  key: string;
  answer: (isItsTurn: boolean) => void;
}

/**
 * Lets a few tasks run at once, and only one for each key. The others wait in order of arrival, except behind a task
 * of their own key that is stuck: they would hold their places for as long as it pleases.
 */
export class Turns {
  private readonly running = new Set<string>();
  private readonly stuck = new Set<string>();
  private waiting: Waiting[] = [];

  constructor(
    private readonly most: number,
    private readonly stuckAfterMs: number,
  ) {}

  async take<Result>(key: string, task: () => Promise<Result>): Promise<Result | 'postponed'> {
    if (this.stuck.has(key)) return 'postponed';
    if (this.running.size < this.most && !this.running.has(key)) this.running.add(key);
    else if (!(await new Promise<boolean>((answer) => this.waiting.push({ key, answer }))))
      return 'postponed';

    const timer = setTimeout(() => this.giveUpOn(key), this.stuckAfterMs);
    try {
      return await task();
    } finally {
      clearTimeout(timer);
      this.stuck.delete(key);
      this.running.delete(key);
      this.startNext();
    }
  }

  private giveUpOn(key: string): void {
    this.stuck.add(key);
    for (const { answer } of this.waiting.filter((other) => other.key === key)) answer(false);
    this.waiting = this.waiting.filter((other) => other.key !== key);
  }

  private startNext(): void {
    const next = this.waiting.find(({ key }) => !this.running.has(key));
    if (!next) return;
    this.waiting.splice(this.waiting.indexOf(next), 1);
    this.running.add(next.key);
    next.answer(true);
  }
}
