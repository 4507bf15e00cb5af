import { MINUTE } from '#kernel';
import type { AuthEvent } from './auth-event.js';

export type Row = AuthEvent & { foldKey?: string };

/** Gives like events of one minute one key, and so one counted row. */
export class Folding {
  private minute = 0;
  private readonly keysByRealm = new Map<string, Set<string>>();

  /** Once a realm's minute has this many rows, further ones lose their address, or a flood from many would still be a row each. */
  constructor(private readonly mostRowsWithAddress = 200) {}

  fold(event: AuthEvent, now: number): Row {
    const minute = Math.floor(now / MINUTE);
    if (minute !== this.minute) this.keysByRealm.clear();
    this.minute = minute;

    const keys = this.keysByRealm.get(event.realmId) ?? new Set();
    this.keysByRealm.set(event.realmId, keys);
    const keyFor = (ipAddress?: string): string =>
      [event.realmId, minute, event.eventType, event.userId, event.reasonCode, ipAddress].join(' ');
    const detailed = keyFor(event.ipAddress);
    if (keys.size < this.mostRowsWithAddress) keys.add(detailed);
    const ipAddress = keys.has(detailed) ? event.ipAddress : undefined;
    return { ...event, ipAddress, count: 1, foldKey: keyFor(ipAddress) };
  }
}

/** One statement cannot touch a row twice. Folded rows come last, in key order, so that instances cannot deadlock. */
export function combine(rows: readonly Row[]): Row[] {
  const folded = new Map<string, Row>();
  for (const row of rows) {
    if (row.foldKey) folded.set(row.foldKey, { ...row, count: (folded.get(row.foldKey)?.count ?? 0) + 1 });
  }
  const inKeyOrder = [...folded].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, row]) => row);
  return [...rows.filter(({ foldKey }) => !foldKey), ...inKeyOrder];
}
