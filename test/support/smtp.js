import { once } from 'node:events';
import PostalMime from 'postal-mime';
import { SMTPServer } from 'smtp-server';

/** A mail as its reader sees it, with the code or the link that its text shows. */
export async function readMail(raw) {
  const { to, from, subject, text = '', html, attachments } = await PostalMime.parse(raw);
  const [link] = /^[a-z.]+:\/\/?\S+$/m.exec(text) ?? [];
  const url = link ? new URL(link) : undefined;
  return {
    ...{ to: to[0].address, from, subject, text, html, attachments, url },
    code: /^\d{6}$/m.exec(text)?.[0],
    parameters: Object.fromEntries(url?.searchParams ?? []),
  };
}

/** A real SMTP server on loopback. `refuse` may give a status code for a recipient, and may take its time. */
export async function startSmtp({ port = 0, refuse = (address) => void address } = {}) {
  const received = [];
  const sessions = new Set();
  const server = new SMTPServer({
    disabledCommands: ['AUTH', 'STARTTLS'],
    disableReverseLookup: true,
    closeTimeout: 50,
    onRcptTo({ address }, session, done) {
      sessions.add(session.id);
      void Promise.resolve(refuse(address)).then((responseCode) =>
        done(responseCode && Object.assign(new Error(`No mail for ${address}`), { responseCode })),
      );
    },
    onData(stream, _session, done) {
      stream
        .toArray()
        .then(async (chunks) => void received.push(await readMail(Buffer.concat(chunks))))
        .then(done, done);
    },
  });
  // A sender that is killed resets its connections.
  server.on('error', () => {});
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    url: `smtp://127.0.0.1:${server.server.address().port}`,
    received,
    connectionsUsed: () => sessions.size,
    to: (address) => received.filter((mail) => mail.to === address),
    stop: () => new Promise((resolve) => server.close(resolve)),
  };
}
