import type { Site } from '#kernel';
import {
  aside,
  button,
  field,
  type FieldOptions,
  type Fragment,
  type Heading,
  heading,
  type Html,
  html,
  type PageContent,
  VERBATIM,
} from '#views';
import { form, type Form, hostedPage } from '../form.js';
import type { Destination } from './destination.js';

/** What the script shows in the card's place, after a success or a refusal. */
export interface Step extends Heading {
  body?: Fragment;
}

export interface JourneyPage extends PageContent {
  /** A form shows the step that its `data-then` names, and a refusal the one that has its error code for a name. */
  steps?: Record<string, Step>;
}

function withNotices(body: Fragment): Fragment {
  return body && html`<div class="stack" data-notices>${body}</div>`;
}

export function journeyPage(site: Site, { steps = {}, ...content }: JourneyPage, script = 'journey'): string {
  const templates = Object.entries(steps).map(
    ([name, step]) =>
      html`<template data-step="${name}">${heading(step)} ${withNotices(step.body)}</template>`,
  );
  return hostedPage(
    site,
    { ...content, body: [withNotices(content.body), templates] },
    `journeys/${script}.js`,
  );
}

/** What is typed here follows the person to the next page. */
export function nameField(options: Partial<FieldOptions> = {}): Html {
  return field({
    label: 'User name or e-mail address',
    name: 'userName',
    autocomplete: 'username',
    autofocus: true,
    input: { ...VERBATIM, 'data-who': true },
    ...options,
  });
}

export function addressField(options: Partial<FieldOptions> = {}): Html {
  return nameField({ label: 'E-mail address', name: 'email', type: 'email', ...options });
}

/** In a step, who the form before it was about. */
export const WHO = html`<strong data-who></strong>`;

/** The foot of a step that waits for a mail: the same request again, or back to its form. */
export function sendAgain(request: Pick<Form, 'action' | 'hidden'>, name: string): Html {
  const again = form({
    ...request,
    fields: html`<input type="hidden" name="${name}" data-who />`,
    button: 'Send it again',
    look: { kind: 'secondary' },
    done: 'Asked again. A mail can take a minute, or land in spam.',
  });
  return html`<div class="actions">${again} ${goBack('Change address')}</div>`;
}

export function goBack(label: string): Html {
  return button(label, { kind: 'secondary', attributes: { type: 'button', 'data-back': true } });
}

export function backToSignIn(destination: Destination): Html {
  return html`<a href="${destination.via('/login')}">Back to sign-in</a>`;
}

export const SPAM_HINT = aside('Nothing there? Look in your spam folder.');
