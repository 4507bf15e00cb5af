import './meter.css';
import type { ReactNode } from 'react';
import { formatNumber } from './words.js';

const NEARLY_SPENT = 0.8;

/** How much of a limit is used. */
export function Meter(props: { label: string; used: number; limit: number; per: string }): ReactNode {
  const { label, used, limit, per } = props;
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
        <strong>{formatNumber(used)}</strong> of {formatNumber(limit)} {per}
      </p>
    </div>
  );
}
