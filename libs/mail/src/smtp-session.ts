import { parseConnectionUrl } from 'nodemailer/lib/shared';
import SMTPConnection from 'nodemailer/lib/smtp-connection';
import { SECOND } from '#kernel';
import type { Message } from './message.js';

const TIMEOUTS = { connectionTimeout: 5 * SECOND, greetingTimeout: 8 * SECOND, socketTimeout: 30 * SECOND };
/** Servers limit the mails that one connection may carry. */
const MOST_MAILS = 100;

type Options = ReturnType<typeof parseConnectionUrl> & { authMethod?: string; forceAuth?: boolean };

/** One signed-in connection to the mail server. It takes one step at a time, and ends at the first that fails. */
export class SmtpSession {
  private mails = 0;
  private failStep?: (error: Error) => void;

  private constructor(private readonly connection: SMTPConnection) {
    connection.on('error', (error: Error) => this.failStep?.(error));
    // Later, since a step may yet report the server's own words.
    connection.on('end', () => setImmediate(() => this.failStep?.(new Error('The connection was closed.'))));
  }

  static async open(url: string): Promise<SmtpSession> {
    const { auth, authMethod: method, forceAuth, ...options } = parseConnectionUrl(url) as Options;
    const connection = new SMTPConnection({ ...TIMEOUTS, ...options });
    const session = new SmtpSession(connection);
    await session.step((done) => connection.connect(done));
    if (auth && (connection.allowsAuth || forceAuth)) {
      await session.step((done) => connection.login({ ...auth, method }, done));
    }
    return session;
  }

  get takesMore(): boolean {
    return !this.connection.destroyed && this.mails < MOST_MAILS;
  }

  send({ from, to, source }: Message): Promise<void> {
    this.mails++;
    return this.step((done) => this.connection.send({ from, to: [to] }, source, done));
  }

  /** Does not wait for the server's answer. */
  end(): void {
    this.connection.quit();
    this.connection.close();
  }

  private async step(start: (done: (error?: Error | null) => void) => void): Promise<void> {
    try {
      await new Promise<void>((resolve, reject) => {
        this.failStep = reject;
        start((error) => (error ? reject(error) : resolve()));
      });
    } catch (error) {
      this.connection.close();
      throw error;
    }
  }
}
