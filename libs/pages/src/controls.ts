import type { Site } from '#kernel';
import { checkbox as box, field, type Html, newPasswordField } from '#views';
import { hostedPage } from './form.js';

export { form } from './form.js';

export function input(
  label: string,
  name: string,
  type: 'text' | 'email' | 'password',
  autocomplete: string,
  optional?: 'optional',
): Html {
  return field({ label, name, type, autocomplete, optional: Boolean(optional) });
}

export function newPassword(name: string): Html {
  return newPasswordField({ name });
}

export function checkbox(label: string, name: string, checked = false): Html {
  return box({ label, name, checked });
}

export function formPage(site: Site, title: string, ...body: Html[]): string {
  return hostedPage(site, { title, body });
}
