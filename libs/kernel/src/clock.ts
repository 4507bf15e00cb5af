export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** Every window and expiry reads this clock, so a test can move time instead of waiting for it. */
export class Clock {
  /** Milliseconds since the epoch. */
  now(): number {
    return Date.now();
  }

  date(offsetMs = 0): Date {
    return new Date(this.now() + offsetMs);
  }
}
