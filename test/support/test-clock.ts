import { Clock } from '#kernel';

/** Stands still until it is moved. */
export class TestClock extends Clock {
  private time = Date.now();

  override now() {
    return this.time;
  }

  advance(ms: number) {
    this.time += ms;
  }
}
