export interface Entry<Item> {
  at: number;
  item: Item;
}

type Ranked<Item> = Entry<Item> & { serial: number };

function precedes<Item>(a: Ranked<Item>, b: Ranked<Item>): boolean {
  return a.at < b.at || (a.at === b.at && a.serial < b.serial);
}

/** Items by their time, and in the order of arrival where that is equal. A binary heap. */
export class Agenda<Item> {
  private readonly heap: Ranked<Item>[] = [];
  private serial = 0;

  get nextAt(): number {
    return this.heap[0]?.at ?? Infinity;
  }

  add(at: number, item: Item): void {
    const entry = { at, item, serial: this.serial++ };
    let index = this.heap.length;
    while (index > 0) {
      const above = (index - 1) >> 1;
      const parent = this.heap[above];
      if (!parent || precedes(parent, entry)) break;
      this.heap[index] = parent;
      index = above;
    }
    this.heap[index] = entry;
  }

  take(): Entry<Item> | undefined {
    const [first] = this.heap;
    const last = this.heap.pop();
    if (!last || last === first) return first;
    let index = 0;
    for (;;) {
      const [left, right] = [this.heap[2 * index + 1], this.heap[2 * index + 2]];
      const child = left && right && precedes(right, left) ? right : left;
      if (!child || precedes(last, child)) break;
      this.heap[index] = child;
      index = 2 * index + (child === left ? 1 : 2);
    }
    this.heap[index] = last;
    return first;
  }
}
