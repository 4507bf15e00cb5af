import { Injectable } from '@nestjs/common';

/** What must answer for this instance to take traffic. A check rejects when it does not. */
@Injectable()
export class Readiness {
  readonly checks = new Map<string, () => Promise<unknown>>();

  register(name: string, check: () => Promise<unknown>): void {
    this.checks.set(name, check);
  }
}
