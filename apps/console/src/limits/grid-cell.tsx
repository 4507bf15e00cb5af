import type { ReactNode } from 'react';
import { faultAt } from '../api/api-error.js';
import { Button } from '../ui/button.js';
import { Icon } from '../ui/icon.js';
import type { Cell } from './catalogue.js';
import { withCell } from './draft.js';
import { type Editing, pathOfCell } from './editing.js';
import type { Rule } from './limits.js';
import { describeRate, describeRule, formatNumber, perWindow } from './words.js';

function notesOn({ burst, also = [], pool, foldAliases }: Rule): string[] {
  return [
    ...(burst === undefined ? [] : [`${formatNumber(burst)} at once`]),
    ...also.map((extra) => `and ${describeRate(extra, 'min')}`),
    ...(pool ? [`pool ${pool}`] : []),
    ...(foldAliases ? ['folds aliases'] : []),
  ];
}

export function GridCell(props: { editing: Editing; cell: Cell; onEdit: () => void }): ReactNode {
  const { editing, cell, onEdit } = props;
  const { saved, shown, advice, draft, setDraft, error } = editing;
  const { policy, dimension, kind } = cell;
  const rule = shown.policies[policy.name]?.[dimension.name];
  const stored = saved.overrides.policies?.[policy.name]?.[dimension.name];
  const change = draft.policies?.[policy.name]?.[dimension.name];
  const isChanged = change === undefined ? stored !== undefined : change !== null;
  const fault = faultAt(error, pathOfCell(policy.name, dimension.name));
  const isNearLimit = advice.some((item) => item.policy === policy.name && item.dimension === dimension.name);
  const name = `${policy.name} ${dimension.label}`;

  return (
    <td data-header={dimension.label}>
      <div className="rule-cell" data-changed={isChanged} data-faulty={fault !== undefined}>
        <button type="button" title={describeRule(rule, policy, kind)} onClick={onEdit}>
          <span className="visually-hidden">{name}:</span>
          {rule?.enabled ? (
            <>
              <strong>{formatNumber(rule.permitLimit)}</strong>
              <span>{perWindow(rule.windowMinutes, 'min')}</span>
              {notesOn(rule).map((note, index) => (
                <span key={index}>{note}</span>
              ))}
            </>
          ) : dimension.name === 'publicClient' ? (
            <span className="rule-unset">As client</span>
          ) : (
            <strong>Off</strong>
          )}
          {!kind.canTurnOff && (
            <span className="rule-mark">
              <Icon name="lock" />
              {kind.signalOnly ? 'signal only' : 'always on'}
            </span>
          )}
          <span className="visually-hidden">{isChanged ? 'changed' : 'inherited'}</span>
          {isNearLimit && change === undefined && (
            <span className="rule-mark near">
              <Icon name="alert" />
              near limit
            </span>
          )}
          {change !== undefined && <span className="rule-mark unsaved">unsaved</span>}
        </button>
        {isChanged && (
          <Button
            variant="ghost"
            small
            icon="reset"
            aria-label={`Reset ${name}`}
            onClick={({ currentTarget }) => {
              // This button is about to go, and the keyboard should not start over.
              currentTarget.parentElement?.querySelector('button')?.focus();
              setDraft(withCell(draft, policy.name, dimension.name, stored && null));
            }}
          />
        )}
      </div>
      {fault && <p className="notes fault">{fault}</p>}
    </td>
  );
}
