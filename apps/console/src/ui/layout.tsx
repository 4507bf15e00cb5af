import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { Icon } from './icon.js';

interface HeadingProps {
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
}

interface PageHeaderProps extends HeadingProps {
  back?: { href: string; label: string };
  badges?: ReactNode;
}

export function PageHeader({ title, description, actions, back, badges }: PageHeaderProps): ReactNode {
  return (
    <header className="page-header">
      <title>{`${title} · Gjallar`}</title>
      {back && (
        <Link href={back.href} className="back">
          <Icon name="chevronLeft" />
          {back.label}
        </Link>
      )}
      <div className="heading">
        <div>
          <div className="row">
            <h1>{title}</h1>
            {badges}
          </div>
          {description && <p>{description}</p>}
        </div>
        {actions && <div className="row">{actions}</div>}
      </div>
    </header>
  );
}

interface CardProps extends Partial<HeadingProps> {
  /** No padding, as for a table. */
  flush?: boolean;
  footer?: ReactNode;
  children?: ReactNode;
}

export function Card({ title, description, actions, flush, footer, children }: CardProps): ReactNode {
  return (
    <section className="card" aria-label={title}>
      {title && (
        <div className="heading">
          <div>
            <h2>{title}</h2>
            {description && <p>{description}</p>}
          </div>
          {actions && <div className="row">{actions}</div>}
        </div>
      )}
      {children && <div className={flush ? 'card-flush' : 'card-body stack'}>{children}</div>}
      {footer && <div className="card-footer">{footer}</div>}
    </section>
  );
}

/** A card that is folded away until it is wanted. */
export function Fold(
  props: Omit<HeadingProps, 'actions'> & { open?: boolean; children: ReactNode },
): ReactNode {
  return (
    <details className="card fold" open={props.open}>
      <summary className="heading">
        <div>
          <h2>{props.title}</h2>
          {props.description && <p>{props.description}</p>}
        </div>
        <Icon name="chevronDown" />
      </summary>
      <div className="card-body stack">{props.children}</div>
    </details>
  );
}

export function Tabs({ tabs }: { tabs: { href: string; label: string }[] }): ReactNode {
  const [location] = useLocation();
  return (
    <nav className="tabs" aria-label="Parts of this page">
      {tabs.map(({ href, label }) => (
        <Link key={href} href={href} aria-current={href === location ? 'page' : undefined}>
          {label}
        </Link>
      ))}
    </nav>
  );
}
