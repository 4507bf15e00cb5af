import { type ComponentProps, type ReactNode, useId } from 'react';

export interface Labelling {
  label: string;
  hint?: ReactNode;
  /** Such as `faultAt(change.error, 'redirectUris')`. */
  error?: string;
  /** For a control whose place says what it is. Screen readers still get the label. */
  hideLabel?: boolean;
}

interface ControlAttributes {
  id: string;
  'aria-describedby': string;
  'aria-invalid': boolean;
}

type Props<Tag extends 'input' | 'textarea' | 'select', Value = string> = Labelling &
  Omit<ComponentProps<Tag>, 'onChange'> & { onChange: (value: Value) => void };

interface FieldProps extends Labelling {
  className?: string;
  children: (attributes: ControlAttributes) => ReactNode;
}

/** Ties a label, a hint and an error to any control. */
export function Field({ label, hint, error, hideLabel, className = '', children }: FieldProps): ReactNode {
  const id = useId();
  return (
    <div className={`field ${className}`}>
      <label htmlFor={id} className={hideLabel ? 'visually-hidden' : undefined}>
        {label}
      </label>
      {children({ id, 'aria-describedby': `${id}-notes`, 'aria-invalid': Boolean(error) })}
      <Notes id={`${id}-notes`} hint={hint} error={error} />
    </div>
  );
}

export function Notes({ id, hint, error }: { id: string } & Pick<Labelling, 'hint' | 'error'>): ReactNode {
  return (
    <div id={id} className="notes">
      {error && <p className="fault">{error}</p>}
      {hint && <p>{hint}</p>}
    </div>
  );
}

export function TextField({ label, hint, error, hideLabel, onChange, ...rest }: Props<'input'>): ReactNode {
  return (
    <Field {...{ label, hint, error, hideLabel }}>
      {(attributes) => (
        <input
          autoComplete="off"
          autoCapitalize="none"
          spellCheck={false}
          {...attributes}
          {...rest}
          onChange={(event) => onChange(event.target.value)}
        />
      )}
    </Field>
  );
}

export function TextArea({ label, hint, error, hideLabel, onChange, ...rest }: Props<'textarea'>): ReactNode {
  return (
    <Field {...{ label, hint, error, hideLabel }}>
      {(attributes) => (
        <textarea
          autoCapitalize="none"
          spellCheck={false}
          {...attributes}
          {...rest}
          onChange={(event) => onChange(event.target.value)}
        />
      )}
    </Field>
  );
}

export interface Option {
  value: string;
  label: string;
}

export function Select(props: Props<'select'> & { options: readonly Option[] }): ReactNode {
  const { label, hint, error, hideLabel, onChange, options, ...rest } = props;
  return (
    <Field {...{ label, hint, error, hideLabel }}>
      {(attributes) => (
        <select {...attributes} {...rest} onChange={(event) => onChange(event.target.value)}>
          {options.map((option) => (
            <option key={option.value} value={option.value}>
              {option.label}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

export function Checkbox(props: Props<'input', boolean>): ReactNode {
  const { label, hint, error, hideLabel, onChange, ...rest } = props;
  return (
    <Field {...{ label, hint, error, hideLabel }} className="checkbox">
      {(attributes) => (
        <input
          type="checkbox"
          {...attributes}
          {...rest}
          onChange={(event) => onChange(event.target.checked)}
        />
      )}
    </Field>
  );
}
