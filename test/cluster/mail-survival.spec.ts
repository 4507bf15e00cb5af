import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { SECOND } from '#kernel';
import { describeWith } from '../support/needs.js';
import { eventually, freePort } from '../support/network.js';
import { askForCode, enterCode, outboxEmptied, useRig } from '../support/rig.js';
import { startSmtp } from '../support/smtp.js';
import { startApp } from '../support/test-app.js';

const email = 'ann@example.org';

describeWith(['postgres'], 'the mail of an admitted request', () => {
  const rig = useRig();

  it('is sent once the SMTP server is back', async () => {
    const [url, port] = [await rig.database(), await freePort()];
    const server = await rig.serve({ DATABASE_URL: url, SMTP_URL: `smtp://127.0.0.1:${port}` });
    expect((await askForCode(server.client(), email)).status).toBe(200);
    await eventually(() => server.output().includes('Mail was not sent'));

    const smtp = await rig.keep(startSmtp({ port }));
    await outboxEmptied(url);
    expect(smtp.received).toHaveLength(1);
    expect((await enterCode(server.client(), email, smtp.received[0].code)).status).toBe(200);
  });

  it('survives an SMTP outage and kill -9 right after the answer', async () => {
    const DATABASE_URL = await rig.database();
    const server = await rig.serve({ DATABASE_URL, SMTP_URL: `smtp://127.0.0.1:${await freePort()}` });
    expect((await askForCode(server.client(), email)).status).toBe(200);
    await server.stop('SIGKILL');

    const heir = await rig.keep(startApp({ DATABASE_URL }));
    heir.clock.advance(20 * SECOND);
    const mails = await heir.mailTo(email);
    expect(mails).toHaveLength(1);
    expect((await enterCode(heir.client(), email, mails[0].code)).status).toBe(200);
  });

  it('is left to its holder while the lease lasts, and taken over from a dead one within 20 seconds', async () => {
    // It never greets, so the sender holds the job until it is killed.
    const mute = createServer((socket) => socket.on('error', () => {})).listen(0, '127.0.0.1');
    await once(mute, 'listening');
    await rig.keep({ stop: () => mute.close() });
    const DATABASE_URL = await rig.database();
    const SMTP_URL = `smtp://127.0.0.1:${(mute.address() as AddressInfo).port}`;
    const holder = await rig.serve({ DATABASE_URL, SMTP_URL });
    const heir = await rig.keep(startApp({ DATABASE_URL }));

    const isSending = once(mute, 'connection');
    expect((await askForCode(holder.client(), email)).status).toBe(200);
    await isSending;
    await holder.stop('SIGKILL');
    heir.clock.advance(Date.now() - heir.clock.now());
    expect(await heir.mailTo(email)).toEqual([]);

    heir.clock.advance(20 * SECOND);
    const mails = await heir.mailTo(email);
    expect(mails).toHaveLength(1);
    expect((await enterCode(heir.client(), email, mails[0].code)).status).toBe(200);
  });
});
