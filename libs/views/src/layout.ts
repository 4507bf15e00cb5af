import { Html, html } from './html.js';
import { STYLESHEET } from './stylesheet.js';

const STYLE = new Html(`<style>${STYLESHEET}</style>`);

export interface PageContent {
  title: string;
  /** The name of the realm, where one is known. */
  brand?: string;
  body: Html;
}

export function page({ title, brand, body }: PageContent): string {
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta name="robots" content="noindex" />
        <title>${title}</title>
        ${STYLE}
      </head>
      <body>
        <main>
          ${brand === undefined ? '' : html`<p class="brand">${brand}</p>`}
          <h1>${title}</h1>
          ${body}
        </main>
      </body>
    </html>`.markup;
}
