import { html } from '#views';

/** What a mail says. It is rendered as text and as HTML. */
export interface Letter {
  subject: string;
  /** The realm's name. */
  brand: string;
  opening: string;
  code?: string;
  link?: { label: string; url: string };
  closing: string;
}

export interface Mail {
  to: string;
  letter: Letter;
  /** When its proof stops working. It is not sent after that. */
  expiresAt: Date;
}

export function renderText({ opening, code, link, closing, brand }: Letter): string {
  return `${[opening, code, link?.url, closing, brand].filter(Boolean).join('\r\n\r\n')}\r\n`;
}

const STYLES = {
  body: 'margin:0;padding:24px;font:16px/1.5 system-ui,sans-serif;color:#1d222d',
  code: 'font:600 32px monospace;letter-spacing:6px',
  button:
    'display:inline-block;padding:10px 20px;border-radius:8px;background:#2557d6;color:#fff;text-decoration:none',
};

export function renderHtml({ subject, opening, code, link, closing, brand }: Letter): string {
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <title>${subject}</title>
      </head>
      <body style="${STYLES.body}">
        <p><strong>${brand}</strong></p>
        <p>${opening}</p>
        ${code && html`<p style="${STYLES.code}">${code}</p>`}
        ${link && html`<p><a href="${link.url}" style="${STYLES.button}">${link.label}</a></p>`}
        <p>${closing}</p>
      </body>
    </html>`.markup;
}
