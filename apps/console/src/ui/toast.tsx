import type { ReactNode } from 'react';
import { createStore, useStore } from '../store.js';
import { Button } from './button.js';
import { Icon } from './icon.js';

const SHOWN_MS = 5000;

interface Toast {
  id: number;
  message: string;
  tone: 'success' | 'danger';
}

const toasts = createStore<Toast[]>([]);
let lastId = 0;

function dismiss(id: number): void {
  toasts.set(toasts.get().filter((shown) => shown.id !== id));
}

/** Good news goes away by itself. Bad news stays until it is dismissed. */
export function toast(message: string, tone: Toast['tone'] = 'success'): void {
  const id = ++lastId;
  toasts.set([...toasts.get().filter((shown) => shown.message !== message), { id, message, tone }]);
  if (tone === 'success') setTimeout(() => dismiss(id), SHOWN_MS);
}

export function Toasts(): ReactNode {
  return (
    <div className="toasts" aria-live="polite">
      {useStore(toasts).map(({ id, message, tone }) => (
        <div key={id} className={`toast tone-${tone}`}>
          <Icon name={tone === 'success' ? 'check' : 'alert'} />
          <span>{message}</span>
          <Button variant="ghost" small icon="close" aria-label="Dismiss" onClick={() => dismiss(id)} />
        </div>
      ))}
    </div>
  );
}
