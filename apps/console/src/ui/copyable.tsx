import { type ReactNode, useRef, useState } from 'react';
import { Button } from './button.js';

const CONFIRMED_MS = 1500;

/** A value to take elsewhere. */
export function Copyable({ label, value }: { label: string; value: string }): ReactNode {
  const code = useRef<HTMLElement>(null);
  const [isCopied, setCopied] = useState(false);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(value);
      setCopied(true);
      setTimeout(() => setCopied(false), CONFIRMED_MS);
    } catch {
      // Over plain HTTP a page has no clipboard, so the keyboard must do it.
      if (code.current) getSelection()?.selectAllChildren(code.current);
    }
  }

  return (
    <div className="copyable">
      <span>{label}</span>
      <div>
        <code ref={code}>{value}</code>
        <Button
          variant="ghost"
          small
          icon={isCopied ? 'check' : 'copy'}
          aria-label={isCopied ? 'Copied' : `Copy: ${label}`}
          onClick={() => void copy()}
        />
      </div>
    </div>
  );
}
