const LARGEST_BATCH = 256;
const MOST_UNDER_WAY = 2;
/** Below this, a second commit costs more than the overlap gains. */
const SMALLEST_SPLIT = 16;

interface Waiting<Item, Result> {
  item: Item;
  resolve: (result: Result) => void;
  reject: (reason: unknown) => void;
}

/**
 * Sends batches in order of arrival. With all callers in one batch, the database and this process would take turns to
 * be idle. So a batch takes half of them, and the next is sent behind it if there are enough to be worth a commit.
 */
export class Pipeline<Item, Result> {
  private readonly waiting: Waiting<Item, Result>[] = [];
  private readonly underWay = new Set<Waiting<Item, Result>[]>();
  private isScheduled = false;

  /** `run` answers each item at its index. */
  constructor(private readonly run: (items: Item[]) => Promise<readonly Result[]>) {}

  add(item: Item): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ item, resolve, reject });
      if (this.isScheduled || !this.isDue()) return;
      this.isScheduled = true;
      // The rest of this turn's requests share the batch.
      setImmediate(() => {
        this.isScheduled = false;
        this.sendDue(0);
      });
    });
  }

  private isDue(): boolean {
    const { size } = this.underWay;
    return size < MOST_UNDER_WAY && this.waiting.length >= (size === 0 ? 1 : SMALLEST_SPLIT);
  }

  private sendDue(justAnswered: number): void {
    const callers = [...this.underWay].reduce(
      (sum, { length }) => sum + length,
      this.waiting.length + justAnswered,
    );
    const size = Math.min(Math.max(Math.ceil(callers / 2), SMALLEST_SPLIT), LARGEST_BATCH);
    while (this.isDue()) void this.send(this.waiting.splice(0, size));
  }

  private async send(batch: Waiting<Item, Result>[]): Promise<void> {
    let settle: (waiting: Waiting<Item, Result>, index: number) => void;
    this.underWay.add(batch);
    try {
      const results = await this.run(batch.map(({ item }) => item));
      settle = ({ resolve }, index) => resolve(results[index] as Result);
    } catch (error) {
      settle = ({ reject }) => reject(error);
    }
    this.underWay.delete(batch);
    this.sendDue(batch.length);
    batch.forEach(settle);
  }
}
