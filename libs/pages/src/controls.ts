import type { Site } from '#kernel';
import { type Html, html, page } from '#views';

export interface Form {
  /** The API route that the form is sent to. */
  action: string;
  /** Where to go on success. Without it, the route's message is shown. */
  next?: string;
  /** Shown on success, for a route that answers with no message. */
  done?: string;
  hidden?: Record<string, string | undefined>;
  fields?: Html[];
  button: string;
}

export function form({ action, next, done, hidden = {}, fields = [], button }: Form): Html {
  const carried = Object.entries(hidden).flatMap(([name, value]) =>
    value === undefined ? [] : html`<input type="hidden" name="${name}" value="${value}" />`,
  );
  return html`<form method="post" action="${action}" data-next="${next}" data-done="${done}">
    ${carried} ${fields}
    <button>${button}</button>
  </form>`;
}

export function input(
  label: string,
  name: string,
  type: string,
  autocomplete: string,
  optional?: 'optional',
): Html {
  const attributes = html`name="${name}" type="${type}" autocomplete="${autocomplete}"
  ${optional ? '' : 'required'}`;
  return html`<label>${label} <input ${attributes} /></label>`;
}

export function newPassword(name: string): Html {
  return input('Password (8 characters or more)', name, 'password', 'new-password');
}

export function checkbox(label: string, name: string, checked = false): Html {
  return html`<label><input name="${name}" type="checkbox" ${checked ? 'checked' : ''} /> ${label}</label>`;
}

export function formPage({ realm }: Site, title: string, ...parts: Html[]): string {
  const body = html`${parts}
    <script type="module" src="/assets/forms.js"></script>`;
  return page({ title, brand: realm.settings.branding.name, body });
}
