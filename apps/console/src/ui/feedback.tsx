import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Button } from './button.js';
import { Icon, type IconName } from './icon.js';

export type Tone = 'neutral' | 'info' | 'success' | 'warning' | 'danger';

const ICONS = { neutral: 'info', info: 'info', success: 'check', warning: 'alert', danger: 'alert' } as const;

export function Badge({ tone = 'neutral', children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return <span className={`badge tone-${tone}`}>{children}</span>;
}

export function Notice(props: { tone?: Tone; title?: string; children: ReactNode }): ReactNode {
  const { tone = 'info', title, children } = props;
  return (
    <div className={`notice tone-${tone}`} role={tone === 'danger' ? 'alert' : undefined}>
      <Icon name={ICONS[tone]} />
      <div>
        {title && <strong>{title}</strong>}
        {children}
      </div>
    </div>
  );
}

export function ErrorNotice({ error }: { error: Error | null }): ReactNode {
  return error && <Notice tone="danger">{error.message}</Notice>;
}

interface EmptyStateProps {
  icon: IconName;
  title: string;
  action?: ReactNode;
  children?: ReactNode;
}

export function EmptyState({ icon, title, action, children }: EmptyStateProps): ReactNode {
  return (
    <div className="empty">
      <Icon name={icon} />
      <strong>{title}</strong>
      {children && <p>{children}</p>}
      {action}
    </div>
  );
}

export function Skeleton(): ReactNode {
  return (
    <div className="skeleton" role="status" aria-busy="true" aria-label="Loading">
      <span />
      <span />
      <span />
    </div>
  );
}

interface LoadedProps<Data> {
  query: UseQueryResult<Data>;
  children: (data: Data) => ReactNode;
}

/** Data that is there stays when reading it again fails, so that a form on it keeps what was typed. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>): ReactNode {
  if (query.data !== undefined) return children(query.data);
  if (!query.error) return <Skeleton />;
  const retry = <Button onClick={() => void query.refetch()}>Try again</Button>;
  return (
    <div role="alert">
      <EmptyState icon="alert" title="This could not be loaded" action={retry}>
        {query.error.message}
      </EmptyState>
    </div>
  );
}
