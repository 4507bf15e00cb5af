import type { Site } from '#kernel';
import { brandOf } from '#realms';
import {
  type Attributes,
  attributes,
  button,
  type ButtonOptions,
  type Fragment,
  hiddenFields,
  type Html,
  html,
  notice,
  page,
  type PageContent,
} from '#views';
import { scriptTags } from './scripts.js';

export interface Form {
  /** The API route that the form is sent to. */
  action: string;
  method?: 'POST' | 'DELETE';
  /** Where to go on success. Without it, the route's message is shown. */
  next?: string;
  /** Shown on success, in place of the route's message. */
  done?: string;
  hidden?: Record<string, string | undefined>;
  fields?: Fragment;
  button: Fragment;
  look?: ButtonOptions;
  /** The page's own words for a refusal, by the API's error code. */
  refusals?: Record<string, Fragment>;
  /** Further attributes, by which a script finds the form. */
  attributes?: Attributes;
}

/** The script turns the button on. Until then neither a click nor Enter sends anything anywhere. */
export function form(options: Form): Html {
  const { action, method, next, done, hidden = {}, fields, look, refusals = {} } = options;
  const behaviour = { 'data-api': true, 'data-method': method, 'data-next': next, 'data-done': done };
  const submit = { ...look, attributes: { 'data-submit': true, disabled: true, ...look?.attributes } };
  const wordings = Object.entries(refusals).map(
    ([code, words]) => html`<template data-refusal="${code}">${words}</template>`,
  );
  return html`<form
    method="post"
    action="${action}"
    novalidate
    ${attributes({ ...behaviour, ...options.attributes })}
  >
    ${hiddenFields(hidden)} ${fields} ${button(options.button, submit)} ${wordings}
  </form>`;
}

const NO_SCRIPT = html`<noscript
  >${notice('warning', 'This page needs JavaScript. Please turn it on.')}</noscript
>`;

/** A page in the realm's brand. Its script, a path in `libs/pages/browser`, must be or import `forms.js`. */
export function hostedPage(site: Site, content: PageContent, script = 'forms.js'): string {
  return page({
    ...content,
    brand: brandOf(site),
    head: [content.head, scriptTags(script)],
    body: [NO_SCRIPT, content.body],
  });
}
