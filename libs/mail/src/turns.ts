/** Lets a few tasks run at once, and only one for each key. The others wait in order of arrival. */
export class Turns {
  private readonly running = new Set<string>();
  private readonly waiting: { key: string; start: () => void }[] = [];

  constructor(private readonly most: number) {}

  async take<Result>(key: string, task: () => Promise<Result>): Promise<Result> {
    if (this.running.size < this.most && !this.running.has(key)) this.running.add(key);
    else await new Promise<void>((start) => this.waiting.push({ key, start }));
    try {
      return await task();
    } finally {
      this.running.delete(key);
      this.startNext();
    }
  }

  private startNext(): void {
    const next = this.waiting.find(({ key }) => !this.running.has(key));
    if (!next) return;
    this.waiting.splice(this.waiting.indexOf(next), 1);
    this.running.add(next.key);
    next.start();
  }
}
