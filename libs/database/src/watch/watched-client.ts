import type { Socket } from 'node:net';
import pg from 'pg';

/** A connection that can tell how long it has waited in vain. It is looked at from outside, so a statement pays nothing. */
export class WatchedClient extends pg.Client {
  // The driver keeps these two, and leaves them out of its types.
  declare readonly readyForQuery?: boolean;
  declare readonly processID: number | null;

  /** How many looks in a row have found it waiting, with not a byte received. */
  silentLooks = 0;
  private bytesSeen = 0;

  constructor(options?: pg.ClientConfig) {
    super(options);
    // A failure reaches the caller through its statement. Unheard, the event would end the process.
    this.on('error', () => {});
  }

  look(): void {
    const { bytesRead } = this.connection.stream as Socket;
    this.silentLooks = this.readyForQuery || bytesRead !== this.bytesSeen ? 0 : this.silentLooks + 1;
    this.bytesSeen = bytesRead;
  }

  /** Fails whatever waits on it. `end` would wait for a goodbye. */
  cut(reason?: Error): void {
    this.connection.stream.destroy(reason);
  }
}
