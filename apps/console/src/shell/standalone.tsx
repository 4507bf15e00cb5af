import type { ReactNode } from 'react';
import logo from './logo.svg';

/** A message in place of the whole console. */
export function Standalone({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <main className="standalone card stack">
      <title>{`${title} · Gjallar`}</title>
      <img src={logo} alt="" width={36} height={36} />
      <h1>{title}</h1>
      {children}
    </main>
  );
}
