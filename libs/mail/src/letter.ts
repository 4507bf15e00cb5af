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
