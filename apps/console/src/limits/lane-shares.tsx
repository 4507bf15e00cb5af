import type { ReactNode } from 'react';
import { Table } from '../ui/table.js';
import { labelOfDimension } from './catalogue.js';
import type { Editing } from './editing.js';
import { type Lane, LANE_LABELS, LANES, partOf } from './lanes.js';
import type { Limit } from './limits.js';
import { readNumber } from './rule-form.js';
import { switchInForce } from './switch-form.js';
import { describeRate, formatNumber } from './words.js';

type Percents = Record<Lane, number>;

interface Budget {
  kind: string;
  limit: Limit;
  owners: string[];
}

/** Nothing while the lanes are off, or one of them is no number. */
export function percentsIn(editing: Editing): Percents | undefined {
  const form = switchInForce(editing, 'budgetLanes');
  if (!form) return undefined;
  const shares = LANES.map((lane) => [lane, readNumber(form[lane] ?? '') ?? 0] as const);
  if (shares.some(([, share]) => typeof share !== 'number')) return undefined;
  return Object.fromEntries(shares) as Percents;
}

/** The limits that the lanes divide. Those of one size share a line. */
function budgetsIn({ catalogue, shown }: Editing): Budget[] {
  const mail = catalogue.policies.filter(({ group }) => group === 'Mail').map(({ name }) => name);
  const sizeOf = ({ permitLimit, windowMinutes, burst }: Limit): string =>
    [permitLimit, windowMinutes, burst].join();
  return ['app', 'client', 'publicClient'].flatMap((dimension) => {
    const kind = labelOfDimension(catalogue, dimension);
    const budgets = new Map<string, Budget>();
    for (const policy of mail) {
      const rule = shown.policies[policy]?.[dimension];
      for (const limit of rule?.enabled ? [rule, ...(rule.also ?? [])] : []) {
        budgets.set(sizeOf(limit), {
          kind,
          limit,
          owners: [...(budgets.get(sizeOf(limit))?.owners ?? []), policy],
        });
      }
    }
    return [...budgets.values()];
  });
}

function describePart({ permitLimit, burst }: Limit, percents: Percents, lane: Lane): string {
  const [requests, atOnce] = [partOf(permitLimit, percents, lane), burst && partOf(burst, percents, lane)];
  if (requests === 0 || atOnce === 0) return 'Closed';
  return formatNumber(requests) + (atOnce ? `, ${formatNumber(atOnce)} at once` : '');
}

/** The sum of the shares, and what each comes to. */
export function LaneShares({ editing }: { editing: Editing }): ReactNode {
  const percents = percentsIn(editing);
  const sum = percents && LANES.reduce((total, lane) => total + percents[lane], 0);
  const budgets = budgetsIn(editing);
  return (
    <>
      <p className="notes" aria-live="polite">
        {sum === undefined ? 'Enter whole numbers to see their sum.' : `The shares add up to ${sum}%.`}
        {sum !== undefined && sum !== 100 && <strong> They must come to 100%.</strong>}
        {budgets.length === 0 && ' Every mail budget is off, so there is nothing to divide.'}
      </p>
      {percents && sum === 100 && budgets.length > 0 && (
        <div className="lane-shares">
          <Table
            label="Requests in each lane"
            rows={budgets}
            rowKey={(_, index) => index}
            columns={[
              {
                header: 'Requests',
                cell: ({ kind, limit, owners }) => (
                  <>
                    {kind}: {describeRate(limit)}
                    <p className="notes">{owners.join(', ')}</p>
                  </>
                ),
              },
              ...LANES.map((lane) => ({
                header: LANE_LABELS[lane],
                align: 'end' as const,
                cell: ({ limit }: Budget) => describePart(limit, percents, lane),
              })),
            ]}
          />
        </div>
      )}
    </>
  );
}
