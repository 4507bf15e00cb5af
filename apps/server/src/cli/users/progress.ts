const TENTHS = 10;

/** On standard error: one line that is rewritten on a terminal, and a line for each tenth in a log. */
export class Progress {
  private shownTenths = 0;

  constructor(private readonly total: number) {}

  show(done: number): void {
    if (done >= this.total) return;
    const text = `${done} of ${this.total} rows`;
    const tenths = Math.floor((TENTHS * done) / this.total);
    if (process.stderr.isTTY) process.stderr.write(`\r${text}`);
    else if (tenths > this.shownTenths) console.error(text);
    this.shownTenths = tenths;
  }

  clear(): void {
    if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
  }
}
