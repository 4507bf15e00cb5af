import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { SECOND } from '#kernel';
import { ADMIN, bodyOf, signInAsAdmin } from '../support/deployment.js';
import { describeWith } from '../support/needs.js';
import { eventually, freePort } from '../support/network.js';
import { query } from '../support/postgres.js';
import { askForCode, enterCode, outboxEmptied, useRig } from '../support/rig.js';
import { startSmtp } from '../support/smtp.js';
import { startApp } from '../support/test-app.js';

const email = 'ann@example.org';

describeWith(['postgres'], 'the mail of an admitted request', () => {
  const rig = useRig();

  it('is kept through an outage that fills the queue, and sent past refused and hanging recipients', async () => {
    const [url, port] = [await rig.database(), await freePort()];
    const SMTP_URL = `smtp://127.0.0.1:${port}`;
    const server = await rig.serve({ DATABASE_URL: url, SMTP_URL, MAIL_QUEUE_LIMIT: '8' });
    const admin = await signInAsAdmin(server.port);
    const initialAdmin = { email: 'owner@example.org' };
    bodyOf(await admin.post('/api/admin/realms', { slug: 'shop', domains: ['shop.test'], initialAdmin }));
    const ask = (address: string, host?: string) => askForCode(server.client({ host }), address);
    const askLink = (address: string) =>
      server.client().post('/api/account/magic-link/request', { email: address });
    const metric = async (name: string) =>
      Number(new RegExp(`^${name} (.+)$`, 'm').exec((await server.client().get('/metrics')).text)?.[1]);

    const [hanging, busy, unknown, other] = ['hanging', 'busy', 'unknown', 'other'].map(
      (name) => `${name}@example.org`,
    );
    for (const address of [...Array(5).fill(hanging), unknown, email, other]) bodyOf(await ask(address));
    // A refusal by `target` queues nothing, so this waits for the next count without adding to it.
    await eventually(async () => (await ask(hanging)).status === 503);

    const counters = () => query(url, `SELECT * FROM modgud_auth_rate_limit WHERE name LIKE 'magic-link/%'`);
    const [known, stranger] = [await askLink(ADMIN.email), await askLink('nobody@example.org')];
    expect([known.status, known.body.error]).toEqual([503, 'temporarily_unavailable']);
    expect([stranger.status, stranger.text]).toEqual([known.status, known.text]);
    expect(await counters()).toEqual([]);
    expect((await ask('customer@example.org', 'shop.test')).status).toBe(200);
    expect(await metric('gjallar_mail_queue_size')).toBe(10);
    expect(await metric('gjallar_mail_queue_refusals_total')).toBe(3);
    expect(await metric('gjallar_mail_queue_oldest_seconds')).toBeGreaterThan(0);
    await eventually(() => server.output().includes('Mail was not sent'));

    let release!: () => void;
    const released = new Promise<void>((resolve) => (release = resolve));
    const answers = { [hanging]: Array(5).fill(released), [busy]: [451], [unknown]: [550] };
    const smtp = await rig.keep(startSmtp({ port, refuse: (address: string) => answers[address]?.shift() }));
    const onlyHangingAreLeft = async () => (await metric('gjallar_mail_queue_size')) === 5;
    await eventually(onlyHangingAreLeft);
    await eventually(async () => (await ask(busy)).status === 200);
    await eventually(onlyHangingAreLeft);
    expect(smtp.received.map(({ to }) => to).sort()).toEqual([
      email,
      busy,
      'customer@example.org',
      other,
      initialAdmin.email,
    ]);
    expect([answers[hanging].length, answers[busy], answers[unknown]]).toEqual([4, [], []]);

    release();
    await outboxEmptied(url);
    expect(smtp.to(hanging)).toHaveLength(5);
    expect(await metric('gjallar_mail_queue_oldest_seconds')).toBe(0);
    expect((await enterCode(server.client(), email, smtp.to(email)[0].code)).status).toBe(200);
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
