import type { Brand } from '#kernel';
import { choices, linkButton } from './buttons.js';
import { type Heading, page } from './layout.js';

const HEADINGS: Readonly<Record<number, Heading>> = {
  403: { title: 'You do not have access', icon: 'lock' },
  404: { title: 'Page not found', icon: 'search' },
  429: { title: 'Please wait a moment', icon: 'clock' },
  503: { title: 'Back in a moment', icon: 'clock' },
};

interface WaysOn {
  /** The request was a GET, which a link can repeat. */
  isRepeatable?: boolean;
  returnUrl?: string;
}

/** Without a brand the host is unknown, and has no sign-in page to offer. */
export function errorPage(status: number, message: string, brand?: Brand, ways: WaysOn = {}): string {
  const signIn = ways.returnUrl ? `/login?returnUrl=${encodeURIComponent(ways.returnUrl)}` : '/login';
  const mayPass = status === 429 || status >= 500;
  return page({
    ...(HEADINGS[status] ?? { title: 'That did not work', icon: 'alert' }),
    lead: message,
    brand,
    body: choices(
      mayPass && ways.isRepeatable && linkButton('Try again', ''),
      brand && linkButton('Go to sign-in', signIn, { kind: 'secondary' }),
    ),
  });
}

/** A wait in words, rounded up so that it is over when it says. */
export function describeWait(seconds: number): string {
  const count = (amount: number, unit: string): string => `${amount} ${unit}${amount === 1 ? '' : 's'}`;
  if (seconds < 60) return count(seconds, 'second');
  if (seconds <= 90 * 60) return `about ${count(Math.ceil(seconds / 60), 'minute')}`;
  return `about ${count(Math.ceil(seconds / 3600), 'hour')}`;
}
