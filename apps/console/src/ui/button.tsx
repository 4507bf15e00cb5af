import type { ComponentProps, ReactNode } from 'react';
import { Icon, type IconName } from './icon.js';

export interface ButtonProps extends ComponentProps<'button'> {
  variant?: 'primary' | 'secondary' | 'ghost' | 'danger' | 'destructive';
  small?: boolean;
  /** With no children, give it an `aria-label`. */
  icon?: IconName;
  busy?: boolean;
}

export function Button(props: ButtonProps): ReactNode {
  const { variant = 'secondary', small, icon, busy, className, children, onClick, ...rest } = props;
  return (
    <button
      type="button"
      className={['button', variant, small && 'small', !children && 'square', className]
        .filter(Boolean)
        .join(' ')}
      title={rest['aria-label']}
      // Not `disabled`, which would drop the keyboard's focus.
      aria-disabled={busy}
      aria-busy={busy}
      onClick={busy ? (event) => event.preventDefault() : onClick}
      {...rest}
    >
      {busy ? <span className="spinner" /> : icon && <Icon name={icon} />}
      {children}
    </button>
  );
}
