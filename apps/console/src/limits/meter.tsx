import './meter.css';
import type { ReactNode } from 'react';
import { formatNumber, perWindow } from './words.js';

const NEARLY_SPENT = 0.8;

export interface Usage {
  used: number;
  limit: number;
  /** Given for a token bucket, whose `limit` is its capacity. */
  refill?: number;
  windowMinutes: number;
}

/** How much of a limit is used. */
export function Meter({ label, usage }: { label: string; usage: Usage }): ReactNode {
  const { used, limit, refill, windowMinutes } = usage;
  const per = perWindow(windowMinutes);
  const share = Math.min(used / limit, 1);
  const tone = share === 1 ? 'danger' : share >= NEARLY_SPENT ? 'warning' : 'info';
  return (
    <div className={`meter tone-${tone}`}>
      <div
        role="meter"
        aria-label={label}
        aria-valuemin={0}
        aria-valuemax={limit}
        aria-valuenow={Math.min(used, limit)}
      >
        {used > 0 && <span style={{ width: `${share * 100}%` }} />}
      </div>
      <p>
        <strong>{formatNumber(used)}</strong> of {formatNumber(limit)}
        {refill === undefined ? ` ${per}` : `, refilled at ${formatNumber(refill)} ${per}`}
      </p>
    </div>
  );
}
