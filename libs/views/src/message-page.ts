import { html } from './html.js';
import { page } from './layout.js';

export function messagePage(title: string, message: string, brand?: string): string {
  return page({ title, brand, body: html`<p>${message}</p>` });
}

/** A wait in words, rounded up so that it is over when it says. */
export function describeWait(seconds: number): string {
  const count = (amount: number, unit: string): string => `${amount} ${unit}${amount === 1 ? '' : 's'}`;
  if (seconds < 60) return count(seconds, 'second');
  if (seconds <= 90 * 60) return `about ${count(Math.ceil(seconds / 60), 'minute')}`;
  return `about ${count(Math.ceil(seconds / 3600), 'hour')}`;
}
