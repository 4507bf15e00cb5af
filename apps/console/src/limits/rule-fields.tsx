import { type ReactNode, useState } from 'react';
import { faultAt } from '../api/api-error.js';
import { Button } from '../ui/button.js';
import { Checkbox, TextField } from '../ui/fields.js';
import type { Cell } from './catalogue.js';
import { Disclosure } from './disclosure.js';
import { type LimitForm, type RuleForm, toLimitForm } from './rule-form.js';

interface FieldsProps<Form> {
  cell: Cell;
  form: Form;
  onChange: (form: Form) => void;
  error: Error | null;
  /** Where the server reports this limit's faults. */
  path: string;
}

export function LimitFields({ cell, form, onChange, error, path }: FieldsProps<LimitForm>): ReactNode {
  const field = (name: 'permitLimit' | 'windowMinutes' | 'burst', label: string): ReactNode => (
    <TextField
      label={label}
      inputMode="numeric"
      placeholder={name === 'burst' ? 'None' : undefined}
      value={form[name]}
      error={faultAt(error, `${path}.${name}`)}
      onChange={(text) => onChange({ ...form, [name]: text })}
    />
  );
  return (
    <div className="limit-fields">
      {field('permitLimit', cell.policy.countsFailures ? 'Failures' : 'Requests')}
      {field('windowMinutes', 'Minutes')}
      {!cell.kind.signalOnly && field('burst', 'Burst')}
    </div>
  );
}

/** What few rules need. It is folded away unless it is in use. */
export function RuleExtras(props: FieldsProps<RuleForm> & { mostExtraLimits: number }): ReactNode {
  const { cell, form, onChange, error, path, mostExtraLimits } = props;
  const [startsOpen] = useState(form.pool !== undefined || form.foldAliases === true || form.also.length > 0);
  const setExtras = (also: LimitForm[]): void => onChange({ ...form, also });

  return (
    <Disclosure summary="More options" open={startsOpen}>
      <div className="stack">
        {form.also.map((extra, index) => (
          <fieldset key={index} className="extra-window" aria-label={`Extra window ${index + 1}`}>
            <div className="row">
              <strong>Extra window {index + 1}</strong>
              <Button
                variant="ghost"
                small
                icon="close"
                aria-label={`Remove extra window ${index + 1}`}
                onClick={() => setExtras(form.also.toSpliced(index, 1))}
              />
            </div>
            <LimitFields
              {...{ cell, error }}
              path={`${path}.also.${index}`}
              form={extra}
              onChange={(limit) => setExtras(form.also.with(index, limit))}
            />
          </fieldset>
        ))}
        {form.also.length < mostExtraLimits && (
          <div className="row">
            <Button small icon="plus" onClick={() => setExtras([...form.also, toLimitForm({})])}>
              Add a window
            </Button>
            <span className="notes">Such as a daily ceiling over an hourly one.</span>
          </div>
        )}
        {cell.policy.canPool && (
          <TextField
            label="Pool"
            hint="Rules of this column with the same pool and window share one counter."
            placeholder="None"
            value={form.pool ?? ''}
            error={faultAt(error, `${path}.pool`)}
            onChange={(pool) => onChange({ ...form, pool })}
          />
        )}
        {cell.dimension.name === 'target' && (
          <Checkbox
            label="Fold aliases"
            hint="The counter ignores +tags, and dots at Gmail. Accounts stay apart."
            checked={form.foldAliases === true}
            error={faultAt(error, `${path}.foldAliases`)}
            onChange={(foldAliases) => onChange({ ...form, foldAliases })}
          />
        )}
      </div>
    </Disclosure>
  );
}
