const LARGEST_BATCH = 256;
/** Below this, a second commit costs more than the overlap gains. */
const SMALLEST_SPLIT = 16;

interface Waiting<Item, Result> {
  item: Item;
  resolve: (result: Result) => void;
  reject: (reason: unknown) => void;
}

/**
 * Runs one batch at a time, in order of arrival. With all callers in one batch, the database and this process
 * would take turns to be idle. So a batch takes half of them, and leaves before the other half is answered.
 */
export class Pipeline<Item, Result> {
  private readonly waiting: Waiting<Item, Result>[] = [];
  private running = false;

  /** `run` answers each item at its index. */
  constructor(private readonly run: (items: Item[]) => Promise<readonly Result[]>) {}

  add(item: Item): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ item, resolve, reject });
      if (this.running) return;
      this.running = true;
      // The rest of this turn's requests share the batch.
      setImmediate(() => this.sendNext(0));
    });
  }

  private sendNext(justAnswered: number): void {
    const half = Math.ceil((this.waiting.length + justAnswered) / 2);
    const batch = this.waiting.splice(0, Math.min(Math.max(half, SMALLEST_SPLIT), LARGEST_BATCH));
    this.running = batch.length > 0;
    if (this.running) void this.send(batch);
  }

  private async send(batch: Waiting<Item, Result>[]): Promise<void> {
    let settle: (waiting: Waiting<Item, Result>, index: number) => void;
    try {
      const results = await this.run(batch.map(({ item }) => item));
      settle = ({ resolve }, index) => resolve(results[index] as Result);
    } catch (error) {
      settle = ({ reject }) => reject(error);
    }
    this.sendNext(batch.length);
    batch.forEach(settle);
  }
}
