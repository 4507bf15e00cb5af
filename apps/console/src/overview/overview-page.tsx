import './overview.css';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useGet } from '../api/queries.js';
import { useCatalogue } from '../limits/catalogue.js';
import { Badge, Loaded } from '../ui/feedback.js';
import { Icon } from '../ui/icon.js';
import { PageHeader } from '../ui/layout.js';
import { BudgetsCard, QueueCard } from './mail-cards.js';
import { type Overview, POLL_MS } from './overview.js';
import { TrafficCard } from './traffic-card.js';
import { Warnings } from './warnings.js';

export function OverviewPage(): ReactNode {
  const catalogue = useCatalogue();
  const overview = useGet<Overview>('rate-limits/overview', {}, { refetchInterval: POLL_MS });
  return (
    <>
      <PageHeader
        title="Overview"
        badges={
          overview.isError ? <Badge tone="warning">Not updating</Badge> : <Badge tone="success">Live</Badge>
        }
        actions={
          <Link href="/explain" className="button secondary">
            <Icon name="search" />
            Why is someone blocked?
          </Link>
        }
      />
      <Loaded query={overview}>
        {({ warnings, mailBudgets, mailQueue }) => (
          <>
            <Warnings warnings={warnings} />
            <Loaded query={catalogue}>{(loaded) => <TrafficCard catalogue={loaded} />}</Loaded>
            <div className="mail-cards">
              <BudgetsCard owners={mailBudgets} />
              <QueueCard queue={mailQueue} />
            </div>
          </>
        )}
      </Loaded>
    </>
  );
}
