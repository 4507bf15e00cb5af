import type { ComponentProps } from 'react';
import { Checkbox, type Option, Select, TextArea, TextField } from '../ui/fields.js';
import type { Control } from './field-spec.js';

type Attributes = Pick<
  ComponentProps<'input'>,
  'type' | 'placeholder' | 'autoComplete' | 'inputMode' | 'className'
>;

export const listIn = (stored: unknown): string[] => (stored ?? []) as string[];

export function text(attributes: Attributes = {}): Control<string> {
  return {
    toInput: (stored) => String((stored as string | number | null | undefined) ?? ''),
    toBody: (input) => input,
    render: (props) => <TextField {...props} {...attributes} />,
  };
}

export const secret = text({ type: 'password', autoComplete: 'new-password' });

export const wholeNumber: Control<string> = {
  ...text({ inputMode: 'numeric' }),
  toBody: (input) => (/^\s*\d+\s*$/.test(input) ? Number(input) : input),
};

/** A list on one line, with spaces between its entries. */
export const words: Control<string> = {
  ...text({ className: 'mono' }),
  toInput: (stored) => listIn(stored).join(' '),
  toBody: (input) => input.split(/\s+/).filter(Boolean),
};

export const linesIn = (input: string): string[] =>
  input
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);

/** A list with an entry on each line. */
export function lines(placeholder?: string): Control<string> {
  return {
    toInput: (stored) => listIn(stored).join('\n'),
    toBody: linesIn,
    render: (props) => <TextArea {...props} placeholder={placeholder} />,
  };
}

export function json(placeholder: string): Control<string> {
  return {
    ...lines(placeholder),
    toInput: (stored) => (stored ? JSON.stringify(stored, null, 2) : ''),
    toBody: (input): unknown => JSON.parse(input),
  };
}

export const checkbox: Control<boolean> = {
  toInput: (stored) => stored === true,
  toBody: (input) => input,
  render: ({ value, ...props }) => <Checkbox {...props} checked={value} />,
};

export function oneOf(options: Option[]): Control<string> {
  return { ...text(), render: (props) => <Select {...props} options={options} /> };
}
