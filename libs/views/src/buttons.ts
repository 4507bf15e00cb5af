import { type Attributes, attributes, type Fragment, type Html, html } from './html.js';
import { icon, type IconName } from './icons.js';

export interface ButtonOptions {
  kind?: 'primary' | 'secondary' | 'danger' | 'quiet';
  small?: boolean;
  icon?: IconName;
  /** Further attributes, such as `name`, `value` or `type`. */
  attributes?: Attributes;
}

function attributesOf({ kind = 'primary', small, attributes: further }: ButtonOptions): Html {
  return attributes({ class: `button ${kind}${small ? ' small' : ''}`, ...further });
}

export function button(label: Fragment, options: ButtonOptions = {}): Html {
  return html`<button ${attributesOf(options)}>${options.icon && icon(options.icon)}${label}</button>`;
}

export function linkButton(label: Fragment, href: string, options: ButtonOptions = {}): Html {
  return html`<a href="${href}" ${attributesOf(options)}>${options.icon && icon(options.icon)}${label}</a>`;
}

/** Buttons, or forms of one button, side by side. */
export function actions(...buttons: Fragment[]): Html {
  return html`<div class="actions">${buttons}</div>`;
}

/** The same, one above the other. */
export function choices(...buttons: Fragment[]): Html {
  return html`<div class="choices">${buttons}</div>`;
}
