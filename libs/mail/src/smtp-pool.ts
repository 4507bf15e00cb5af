import { SECOND } from '#kernel';
import type { Message } from './message.js';
import { SmtpSession } from './smtp-session.js';

const IDLE_MS = 10 * SECOND;

/** Keeps a connection for the next mail. It opens as many as it is given mails at once: its caller bounds that. */
export class SmtpPool {
  /** Each with the timer that ends it. */
  private readonly idle = new Map<SmtpSession, NodeJS.Timeout>();
  private isClosed = false;

  constructor(private readonly url: string) {}

  async send(message: Message): Promise<void> {
    const kept = this.takeIdle();
    try {
      if (kept) return await this.sendOver(kept, message);
    } catch (error) {
      // This is how a server says that a connection has waited or carried enough. Nothing has been sent yet.
      if ((error as { command?: string }).command !== 'MAIL FROM') throw error;
    }
    await this.sendOver(await SmtpSession.open(this.url), message);
  }

  close(): void {
    this.isClosed = true;
    for (const session of this.idle.keys()) this.take(session).end();
  }

  private async sendOver(session: SmtpSession, message: Message): Promise<void> {
    await session.send(message);
    if (this.isClosed || !session.takesMore) session.end();
    else this.idle.set(session, setTimeout(() => this.take(session).end(), IDLE_MS).unref());
  }

  /** Forgets those that the server has closed meanwhile. */
  private takeIdle(): SmtpSession | undefined {
    for (const session of this.idle.keys()) if (this.take(session).takesMore) return session;
    return undefined;
  }

  private take(session: SmtpSession): SmtpSession {
    clearTimeout(this.idle.get(session));
    this.idle.delete(session);
    return session;
  }
}
