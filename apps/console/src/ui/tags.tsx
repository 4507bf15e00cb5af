import type { ReactNode } from 'react';
import { Badge } from './feedback.js';

const MOST_SHOWN = 4;

/** A short list in a table's cell. */
export function Tags({ values }: { values: string[] }): ReactNode {
  if (values.length === 0) return null;
  return (
    <div className="row tags">
      {values.slice(0, MOST_SHOWN).map((value) => (
        <Badge key={value}>{value}</Badge>
      ))}
      {values.length > MOST_SHOWN && <span className="caption">and {values.length - MOST_SHOWN} more</span>}
    </div>
  );
}
