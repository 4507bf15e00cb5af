import { Logger } from '@nestjs/common';
import type { DataSource } from 'typeorm';
import { Clock, MINUTE, SECOND } from '#kernel';

/** Far below the shortest lease, and far above what NTP leaves. */
const TOLERANCE_MS = SECOND;

/**
 * Instances share windows, leases and expiries, so they must share the time. This is the machine's clock, corrected
 * when it is found to differ from the database's.
 */
export class DatabaseClock extends Clock {
  private readonly logger = new Logger(DatabaseClock.name);
  private offsetMs = 0;
  private timer?: NodeJS.Timeout;

  constructor(private readonly dataSource: DataSource) {
    super();
  }

  override now(): number {
    return Date.now() + this.offsetMs;
  }

  async start(): Promise<void> {
    await this.compare();
    // Without the database the last correction stands, and others report the outage.
    this.timer = setInterval(
      () =>
        void this.compare().then(
          () => this.warnIfOff(),
          () => {},
        ),
      MINUTE,
    ).unref();
  }

  stop(): void {
    clearInterval(this.timer);
  }

  warnIfOff(): void {
    if (Math.abs(this.offsetMs) <= TOLERANCE_MS) return;
    this.logger.warn(
      { aheadMs: -this.offsetMs },
      "This machine's clock differs from the database's, which is used instead. Run NTP on both.",
    );
  }

  /** The database read its clock between the question and the answer, so a slow answer only proves less. */
  private async compare(): Promise<void> {
    const asked = Date.now();
    const [{ now }] = await this.dataSource.query<[{ now: Date }]>('SELECT clock_timestamp() AS now');
    const [least, most] = [now.getTime() - Date.now(), now.getTime() - asked];
    if (this.offsetMs < least - TOLERANCE_MS) this.offsetMs = least;
    else if (this.offsetMs > most + TOLERANCE_MS) this.offsetMs = most;
  }
}
