import type { ReactNode } from 'react';
import { Button } from './button.js';

/** The end of a form with unsaved changes. It stays in view, and its Save button submits the form. */
export function SaveBar({ busy, onDiscard }: { busy: boolean; onDiscard: () => void }): ReactNode {
  return (
    <div className="save-bar">
      <span>Unsaved changes</span>
      <Button variant="ghost" onClick={onDiscard}>
        Discard
      </Button>
      <Button type="submit" variant="primary" busy={busy}>
        Save
      </Button>
    </div>
  );
}
