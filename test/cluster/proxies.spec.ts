import { inParallel, inSequence, tally } from '../support/http-client.js';
import { describeWith } from '../support/needs.js';
import { eventually, loopback } from '../support/network.js';
import { query } from '../support/postgres.js';
import { startNginx, startPgBouncer } from '../support/proxies.js';
import { askForCode, enterCode, outboxEmptied, storeFailures, useRig } from '../support/rig.js';
import { startSmtp } from '../support/smtp.js';

const rig = useRig();

describeWith(['postgres', 'nginx'], 'behind nginx', () => {
  const [ann, bob, stranger] = [loopback(1), loopback(2), loopback(3)];
  const trustingNginx = { PROXY_ALLOWED_NETWORKS: '127.0.0.1', CLIENT_ADDRESS_HEADER: 'x-forwarded-for' };

  async function startSite(environment: Record<string, string>) {
    const limits = { DATABASE_URL: await rig.database(), LIMIT_NATIVE_OTP_SOURCE: '3/60' };
    const server = await rig.serve({ ...limits, ...environment });
    const nginx = await rig.keep(startNginx(server.port));
    let mailboxes = 0;
    /** What became of each request: `admitted`, or the dimension that refused it. */
    const ask = (count: number, from: string, forged?: string, port = nginx.port) =>
      inSequence(count, async () => {
        const headers = forged ? { 'x-forwarded-for': forged } : {};
        const client = server.client({ from, port });
        const { status, body } = await askForCode(client, `user${mailboxes++}@example.org`, headers);
        return status === 200 ? 'admitted' : body.dimension;
      });
    return { server, ask };
  }

  it('gives two clients two buckets, and a forged X-Forwarded-For moves neither', async () => {
    const { server, ask } = await startSite(trustingNginx);
    expect(await ask(4, ann, bob)).toEqual(['admitted', 'admitted', 'admitted', 'source']);
    for (const forged of [undefined, stranger, `${stranger}, 127.0.0.1`, '127.0.0.1', 'nonsense']) {
      expect([forged, ...(await ask(1, ann, forged))]).toEqual([forged, 'source']);
    }
    // Going round the proxy does not help either.
    expect(await ask(1, ann, stranger, server.port)).toEqual(['source']);

    expect(await ask(1, bob, ann)).toEqual(['admitted']);
    expect(await ask(3, bob)).toEqual(['admitted', 'admitted', 'source']);
  });

  it('without CLIENT_ADDRESS_HEADER has one bucket for all, and warns once with the cure', async () => {
    const { server, ask } = await startSite({ PROXY_ALLOWED_NETWORKS: '127.0.0.1' });
    expect(await ask(3, ann)).toEqual(['admitted', 'admitted', 'admitted']);
    expect(await ask(1, bob)).toEqual(['source']);
    expect((await server.client().get('/metrics')).text).toMatch(/^gjallar_unconfigured_proxy 1$/m);
    await eventually(() => server.output().includes('"status":429'));
    expect(server.output().match(/set CLIENT_ADDRESS_HEADER=x-forwarded-for/g)).toHaveLength(1);
  });
});

describeWith(['postgres', 'pgbouncer'], 'behind PgBouncer in transaction mode', () => {
  it('two processes migrate, count exactly, send mail and sign in', async () => {
    const email = 'ann@example.org';
    const [url, smtp] = [await rig.database(), await rig.keep(startSmtp())];
    const bouncer = await rig.keep(startPgBouncer(url));
    const servers = await rig.servePair({ DATABASE_URL: bouncer.url, SMTP_URL: smtp.url });

    const answers = await inParallel(100, (n: number) =>
      askForCode(servers[n % 2].client({ from: loopback(n) }), email),
    );
    expect(tally(answers)).toEqual({ 200: 5, 429: 95 });
    expect(await query(url, `SELECT used FROM modgud_auth_rate_limit WHERE name LIKE '%/target/%'`)).toEqual([
      { used: '5' },
    ]);
    await outboxEmptied(url);
    expect(smtp.to(email)).toHaveLength(5);
    expect((await enterCode(servers[0].client(), email, smtp.to(email)[0].code)).status).toBe(200);
    expect(await storeFailures(servers)).toEqual([0, 0]);
  });
});
