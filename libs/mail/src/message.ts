import * as base64 from 'nodemailer/lib/base64';
import MimeNode from 'nodemailer/lib/mime-node';
import * as quotedPrintable from 'nodemailer/lib/qp';
import type { Config } from '#config';
import { type Branding, parseLogo } from '#kernel';
import { type Letter, renderText } from './letter.js';
import { renderHtml } from './letter-html.js';

const CRLF = '\r\n';
/** Anything but printable ASCII, or a line near SMTP's limit of 998 characters. */
const NEEDS_ENCODING = /[^ -~\r\n]|^.{900}/m;

export interface Envelope {
  /** The same at every attempt, so that a mail sent twice can be told to be one. */
  id: string;
  to: string;
  letter: Letter;
  branding?: Branding;
}

/** A mail as SMTP takes it. */
export interface Message {
  from: string;
  to: string[];
  source: string;
}

/**
 * nodemailer writes the headers and encodes the parts, and they are joined here.
 * Its own composer does that through a chain of streams, which costs more than the rest of a sign-in request.
 */
export function compose(envelope: Envelope, config: Pick<Config, 'mailFrom' | 'publicUrl'>): Message {
  const { id, to, letter } = envelope;
  // No encoding produces `=_`, and nobody who writes a letter's text knows the id.
  const boundary = `=_${id}`;
  const head = new MimeNode(`multipart/alternative; boundary="${boundary}"`).setHeader({
    From: config.mailFrom,
    To: { name: '', address: to },
    Subject: letter.subject,
    'Message-ID': `<${id}@${config.publicUrl.hostname}>`,
    'Auto-Submitted': 'auto-generated',
  });
  const parts = [textPart('text/plain', renderText(letter)), htmlPart(envelope)];
  const route = head.getEnvelope();
  return {
    from: route.from || '',
    to: route.to,
    source: entity([head.buildHeaders()], joined(parts, boundary)),
  };
}

/** The logo is attached, since a mail client asks before it loads an image from a host. Most show no SVG at all. */
function htmlPart({ id, letter, branding }: Envelope): string {
  const { colour, logo: uri } = branding ?? {};
  const logo = uri === undefined ? undefined : parseLogo(uri);
  if (!logo || logo.extension === 'svg') return textPart('text/html', renderHtml(letter, { colour }));

  const [cid, boundary] = [`logo@${id}`, `=_related_${id}`];
  const page = textPart('text/html', renderHtml(letter, { colour, logoSource: `cid:${cid}` }));
  const image = entity(
    [
      `Content-Type: ${logo.mediaType}`,
      'Content-Transfer-Encoding: base64',
      `Content-ID: <${cid}>`,
      `Content-Disposition: inline; filename=logo.${logo.extension}`,
    ],
    base64.wrap(base64.encode(logo.bytes)),
  );
  const type = `Content-Type: multipart/related; type="text/html";${CRLF} boundary="${boundary}"`;
  return entity([type], joined([page, image], boundary));
}

/** Unencoded where it can be: quoted-printable takes time, and breaks a link for whoever reads the raw file. */
function textPart(mediaType: string, content: string): string {
  const text = content.replace(/\r\n?|\n/g, CRLF);
  const [encoding, body] = NEEDS_ENCODING.test(text)
    ? ['quoted-printable', quotedPrintable.wrap(quotedPrintable.encode(text))]
    : ['7bit', text];
  return entity(
    [`Content-Type: ${mediaType}; charset=utf-8`, `Content-Transfer-Encoding: ${encoding}`],
    body,
  );
}

function entity(headers: string[], body: string): string {
  return [...headers, '', body].join(CRLF);
}

function joined(parts: string[], boundary: string): string {
  return [...parts.flatMap((part) => [`--${boundary}`, part]), `--${boundary}--`, ''].join(CRLF);
}
