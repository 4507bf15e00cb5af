import * as base64 from 'nodemailer/lib/base64';
import { foldLines } from 'nodemailer/lib/mime-funcs';
import MimeNode from 'nodemailer/lib/mime-node';
import * as quotedPrintable from 'nodemailer/lib/qp';
import type { Config } from '#config';
import { type Branding, memoise } from '#kernel';
import { logoFileOf } from '#realms';
import { type Letter, renderText } from './letter.js';
import { renderHtml } from './letter-html.js';

const CRLF = '\r\n';
/** SMTP allows 998 characters. */
const LONGEST_LINE = 900;
const BEYOND_ASCII = /[^ -~\r\n]/;

type Sender = Pick<Config, 'mailFrom' | 'publicUrl'>;
type Addressee = string | { name: string; address: string };

const encoder = new MimeNode();
const senderOf = memoise(({ mailFrom }: Sender) => addressee('From', mailFrom));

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
  to: string;
  source: string;
}

/**
 * nodemailer encodes the headers and the parts, and they are joined here.
 * Its own composer does that through a chain of streams, which costs about as much as the rest of a request for a link.
 */
export function compose(envelope: Envelope, config: Sender): Message {
  const { id, letter } = envelope;
  const [from, to] = [senderOf(config), addressee('To', { name: '', address: envelope.to })];
  // No encoding produces `=_`, and nobody who writes a letter's text knows the id.
  const boundary = `=_${id}`;
  const headers = [
    from.header,
    to.header,
    header('Subject', letter.subject),
    `Date: ${new Date().toUTCString().replace('GMT', '+0000')}`,
    `Message-ID: <${id}@${config.publicUrl.hostname}>`,
    'Auto-Submitted: auto-generated',
    'MIME-Version: 1.0',
    `Content-Type: multipart/alternative;${CRLF} boundary="${boundary}"`,
  ];
  const parts = [textPart('text/plain', renderText(letter)), htmlPart(envelope)];
  return { from: from.address, to: to.address, source: entity(headers, joined(parts, boundary)) };
}

function header(name: string, value: Addressee): string {
  return foldLines(`${name}: ${encoder.encodeHeaderValue(name, value)}`);
}

/** As a header names them, and as SMTP does. */
function addressee(name: 'From' | 'To', who: Addressee): { header: string; address: string } {
  const [address = ''] = encoder.setEnvelope({ to: who }).getEnvelope().to;
  return { header: header(name, who), address };
}

/** The logo is attached, since a mail client asks before it loads an image from a host. Most show no SVG at all. */
function htmlPart({ id, letter, branding }: Envelope): string {
  const colour = branding?.colour;
  const logo = branding && logoFileOf(branding).logo;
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
  const lines = content.split(/\r\n?|\n/);
  const text = lines.join(CRLF);
  const needsEncoding = BEYOND_ASCII.test(content) || lines.some(({ length }) => length > LONGEST_LINE);
  const [encoding, body] = needsEncoding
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
