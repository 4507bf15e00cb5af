import type { ReactNode } from 'react';
import { Badge, Notice } from '../ui/feedback.js';

interface Change {
  action: 'add' | 'change' | 'remove';
  path: string;
  from?: unknown;
  to?: unknown;
}

export interface Applied {
  changes: Change[];
  clientSecrets: Record<string, string>;
  warnings: string[];
}

const ACTIONS = {
  add: <Badge tone="success">Added</Badge>,
  change: <Badge tone="warning">Changed</Badge>,
  remove: <Badge tone="danger">Removed</Badge>,
};

/** A logo would fill the screen. */
function show(value: unknown): string {
  return JSON.stringify(value, null, 2).replace(/("data:[^",]*,[^"]{24})[^"]+/g, '$1…');
}

export function Difference({ applied: { changes, warnings } }: { applied: Applied }): ReactNode {
  return (
    <>
      {warnings.map((warning) => (
        <Notice key={warning} tone="warning">
          {warning}
        </Notice>
      ))}
      {changes.length > 0 && (
        <ul className="difference">
          {changes.map(({ action, path, from, to }) => (
            <li key={path}>
              <div className="row">
                {ACTIONS[action]}
                <code>{path}</code>
              </div>
              {from !== undefined && <del className="tone-danger">{show(from)}</del>}
              {to !== undefined && <ins className="tone-success">{show(to)}</ins>}
            </li>
          ))}
        </ul>
      )}
    </>
  );
}
