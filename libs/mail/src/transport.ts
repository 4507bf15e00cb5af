import { mkdir, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Logger } from '@nestjs/common';
import { createTransport, type SendMailOptions } from 'nodemailer';
import type { Config } from '#config';
import { type Branding, type Clock, parseLogo, SECOND } from '#kernel';
import { type Letter, renderText } from './letter.js';
import { renderHtml } from './letter-html.js';

export interface Envelope {
  /** The same at every attempt, so that a mail sent twice can be told to be one. */
  id: string;
  to: string;
  letter: Letter;
  branding?: Branding;
}

export abstract class Transport {
  /** How many mails it sends at once. */
  abstract readonly width: number;
  abstract send(envelope: Envelope): Promise<void>;
  abstract close(): void;
}

export function transportFor(config: Config, clock: Clock): Transport {
  return config.smtpUrl ? smtpTransport(config.smtpUrl, config) : folderTransport(config, clock);
}

/** The server has refused this recipient or this message for good. A failed login is ours to mend, and is retried. */
export function isPermanentRefusal(error: unknown): boolean {
  const { responseCode = 0, command = '' } = error as { responseCode?: number; command?: string };
  return responseCode >= 500 && responseCode !== 530 && ['RCPT TO', 'DATA'].includes(command);
}

/** Attached, since a mail client asks before it loads an image from a host. Most show no SVG at all. */
function inlineLogo(uri: string | undefined, cid: string): NonNullable<SendMailOptions['attachments']> {
  const logo = uri === undefined ? undefined : parseLogo(uri);
  if (!logo || logo.extension === 'svg') return [];
  return [{ cid, filename: `logo.${logo.extension}`, contentType: logo.mediaType, content: logo.bytes }];
}

/** Unencoded where it can be: quoted-printable takes time, and breaks a link for whoever reads the raw file. */
function part(mediaType: string, content: string): string | { raw: string } {
  const lines = content.split(/\r?\n/);
  if (!lines.every((line) => /^[ -~]{0,900}$/.test(line))) return content;
  const headers = [`Content-Type: ${mediaType}; charset=utf-8`, 'Content-Transfer-Encoding: 7bit'];
  return { raw: [...headers, '', ...lines].join('\r\n') };
}

function compose({ id, to, letter, branding }: Envelope, config: Config): SendMailOptions {
  const cid = `logo@${id}`;
  const attachments = inlineLogo(branding?.logo, cid);
  const logoSource = attachments.length > 0 ? `cid:${cid}` : undefined;
  return {
    messageId: `<${id}@${config.publicUrl.hostname}>`,
    from: config.mailFrom,
    to: { name: '', address: to },
    subject: letter.subject,
    text: part('text/plain', renderText(letter)),
    html: part('text/html', renderHtml(letter, { colour: branding?.colour, logoSource })),
    attachments,
    headers: { 'Auto-Submitted': 'auto-generated' },
  };
}

const CONNECTIONS = 5;
const TIMEOUTS = { connectionTimeout: 5 * SECOND, greetingTimeout: 8 * SECOND, socketTimeout: 30 * SECOND };

/** Connects and signs in, and sends nothing. */
export async function verifySmtp(url: string): Promise<void> {
  await createTransport({ url, ...TIMEOUTS }).verify();
}

function smtpTransport(url: string, config: Config): Transport {
  const smtp = createTransport({ url, pool: true, maxConnections: CONNECTIONS, maxRequeues: 0, ...TIMEOUTS });
  return {
    width: CONNECTIONS,
    send: async (envelope) => {
      await smtp.sendMail(compose(envelope, config));
    },
    close: () => smtp.close(),
  };
}

function folderTransport(config: Config, clock: Clock): Transport {
  const logger = new Logger('MailFolder');
  const folder = join(config.dataDir, 'mail');
  const composer = createTransport({ streamTransport: true, buffer: true, newline: 'windows' });
  return {
    width: Infinity,
    send: async (envelope) => {
      const { message } = await composer.sendMail(compose(envelope, config));
      const name = `${clock.date().toISOString().replaceAll(':', '-')}-${envelope.id}`;
      const [draft, file] = [join(folder, `.${name}`), join(folder, `${name}.eml`)];
      await mkdir(folder, { recursive: true, mode: 0o700 });
      await writeFile(draft, message, { mode: 0o600, flush: true });
      await rename(draft, file);
      logger.log({ file }, 'Mail written to a file, since SMTP_URL is not set');
    },
    close: () => composer.close(),
  };
}
