import type { ReactNode } from 'react';

const FORMATS = {
  day: new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' }),
  minute: new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' }),
  second: new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'medium' }),
};

/** In the browser's zone, with UTC as its tooltip. */
export function Time({ value, to = 'minute' }: { value: string; to?: keyof typeof FORMATS }): ReactNode {
  return (
    <time dateTime={value} title={value}>
      {FORMATS[to].format(new Date(value))}
    </time>
  );
}
