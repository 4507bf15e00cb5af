import type { ReactNode } from 'react';
import { PageHeader } from '../ui/layout.js';
import { LimitsEditor } from './limits-editor.js';

export function LimitsPage(): ReactNode {
  return (
    <>
      <PageHeader
        title="Rate limits"
        description="The limits of this realm. An application inherits them, and can change any on its own page."
      />
      <LimitsEditor />
    </>
  );
}
