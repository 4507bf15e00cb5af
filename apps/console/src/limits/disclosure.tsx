import './disclosure.css';
import type { ComponentProps, ReactNode } from 'react';
import { Icon } from '../ui/icon.js';

/** A part of a card or a dialog that is folded away. */
export function Disclosure(props: ComponentProps<'details'> & { summary: ReactNode }): ReactNode {
  const { summary, children, ...rest } = props;
  return (
    <details className="disclosure" {...rest}>
      <summary>
        <Icon name="chevronRight" />
        {summary}
      </summary>
      {children}
    </details>
  );
}
