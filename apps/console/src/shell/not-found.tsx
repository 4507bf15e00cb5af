import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { PageHeader } from '../ui/layout.js';

export function NotFound(): ReactNode {
  return (
    <PageHeader
      title="Page not found"
      description={
        <>
          There is nothing at this address. <Link href="/">Go to the overview</Link>.
        </>
      }
    />
  );
}
