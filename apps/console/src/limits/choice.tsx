import type { ReactNode } from 'react';
import { faultAt } from '../api/api-error.js';
import { Select } from '../ui/fields.js';
import { chosen, withChoice } from './draft.js';
import type { Editing } from './editing.js';
import type { Choices } from './limits.js';

interface ChoiceProps<Name extends keyof Choices> {
  editing: Editing;
  name: Name;
  label: string;
  /** The hint of the option in force shows below the list. */
  options: { value: Choices[Name]; label: string; hint: string }[];
}

export function inForce<Name extends keyof Choices>(
  { draft, saved, shown }: Editing,
  name: Name,
): Choices[Name] {
  return chosen(draft, saved, name) ?? shown.inherited[name];
}

/** A setting that is either inherited or picked from a list. */
export function Choice<Name extends keyof Choices>(props: ChoiceProps<Name>): ReactNode {
  const { editing, name, label, options } = props;
  const { draft, saved, shown, setDraft, error } = editing;
  const inherited = options.find(({ value }) => value === shown.inherited[name]);
  return (
    <Select
      label={label}
      hint={options.find(({ value }) => value === inForce(editing, name))?.hint}
      error={faultAt(error, `authRateLimits.${name}`)}
      value={String(chosen(draft, saved, name) ?? '')}
      options={[
        { value: '', label: inherited ? `${inherited.label} (inherited)` : 'Inherited' },
        ...options.map((option) => ({ value: String(option.value), label: option.label })),
      ]}
      onChange={(picked) => {
        const option = options.find(({ value }) => String(value) === picked);
        setDraft(withChoice(draft, saved, name, option?.value ?? null));
      }}
    />
  );
}
