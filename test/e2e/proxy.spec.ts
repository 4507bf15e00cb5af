import { per, useLimiter } from '../support/limits.js';

const PROXY = '127.5.0.1';
const PROXY_ALLOWED_NETWORKS = '127.5.0.0/24';
const UNCONFIGURED = 'gjallar_unconfigured_proxy';
const via = (list: string | string[], from = PROXY) => ({ from, headers: { 'x-forwarded-for': list } });

describe('with CLIENT_ADDRESS_HEADER=x-forwarded-for', () => {
  const { app, addClient, askLink, counterNames, limitLinks, outcomes } = useLimiter({
    PROXY_ALLOWED_NETWORKS,
    CLIENT_ADDRESS_HEADER: 'x-forwarded-for',
  });
  beforeEach(() => limitLinks({ source: per(1) }));

  it("gives two clients two buckets, neither of them the proxy's", async () => {
    expect(await outcomes(via('203.0.113.9'), via('203.0.113.10'), via(PROXY), via('203.0.113.9'))).toEqual([
      'ok',
      'ok',
      'ok',
      'source',
    ]);
    expect(await app.metric(UNCONFIGURED)).toBe(0);
  });

  it.each([
    ['203.0.113.9:50001', '203.0.113.9:50002'],
    ['[2001:db8::1]:443', '2001:db8::2'],
    ['[2001:db8::1]', '2001:db8::1'],
    ['::ffff:203.0.113.9', '203.0.113.9'],
    ['192.0.2.1, 203.0.113.9', '203.0.113.9'],
    ['nonsense, 203.0.113.9, 127.5.0.2:80, 127.5.0.3', '203.0.113.9'],
    [['192.0.2.1', '203.0.113.9'], '203.0.113.9'],
    ['127.5.0.2, 127.5.0.3', '127.5.0.3'],
  ])('takes %j and %j for one source', async (first, second) => {
    expect(await outcomes(via(first), via(second))).toEqual(['ok', 'source']);
  });

  it('ignores the header from any other peer', async () => {
    const stranger = '127.6.0.1';
    expect(
      await outcomes(via('203.0.113.9', stranger), via('nonsense', stranger), via('203.0.113.9')),
    ).toEqual(['ok', 'source', 'ok']);
  });

  it.each([undefined, '', 'unknown', '203.0.113.576460752303423488', '203.0.113.9, unknown', '203.0.113.9,'])(
    'answers 503 when a listed proxy sends %j, spends nothing, and logs the cure',
    async (list) => {
      const start = app.logs().length;
      const { status, body } = await askLink(list === undefined ? { from: PROXY } : via(list));
      expect([status, body.error]).toEqual([503, 'temporarily_unavailable']);
      expect(await counterNames()).toEqual([]);
      expect(app.logs().slice(start)).toContainEqual(
        expect.objectContaining({ msg: expect.stringMatching(/x-forwarded-for.*CLIENT_ADDRESS_HEADER/) }),
      );
    },
  );

  it('still serves routes without a policy then', async () => {
    expect((await app.client({ from: PROXY }).get('/api/install/status')).status).toBe(200);
  });

  it('does not make the proxy a forwarder, and lets a forwarder behind it move the source', async () => {
    const { forwarding } = await addClient({ capabilities: ['cap:trusted-forwarder'] });
    const behind = (headers: object) => ({
      from: PROXY,
      headers: { ...headers, 'x-forwarded-for': '192.0.2.1' },
    });
    expect(
      await outcomes(
        behind({ 'modgud-forwarded-for': '203.0.113.9' }),
        behind(forwarding('203.0.113.9').headers),
        via('192.0.2.1'),
        via('203.0.113.9'),
      ),
    ).toEqual(['Auth.ForwarderNotTrusted', 'ok', 'ok', 'source']);
  });
});

describe('with CLIENT_ADDRESS_HEADER=CF-Connecting-IP', () => {
  const { limitLinks, outcomes } = useLimiter({
    PROXY_ALLOWED_NETWORKS,
    CLIENT_ADDRESS_HEADER: 'CF-Connecting-IP',
  });

  it('reads that header and no other', async () => {
    await limitLinks({ source: per(1) });
    const reporting = (address: string, list: string) => ({
      from: PROXY,
      headers: { 'cf-connecting-ip': address, 'x-forwarded-for': list },
    });
    expect(
      await outcomes(
        reporting('203.0.113.9', '192.0.2.1'),
        reporting('203.0.113.9', '192.0.2.2'),
        reporting('203.0.113.10', '192.0.2.1'),
        via('192.0.2.3'),
      ),
    ).toEqual(['ok', 'source', 'ok', 'temporarily_unavailable']);
  });
});

describe('with PROXY_ALLOWED_NETWORKS alone', () => {
  const { app, addApplication, limitLinks, outcomes } = useLimiter({ PROXY_ALLOWED_NETWORKS });

  it('ignores X-Forwarded-For, and says so once in the log and in a metric', async () => {
    await limitLinks({ source: per(1) });
    expect(await app.metric(UNCONFIGURED)).toBe(0);
    expect(await outcomes(via('203.0.113.9'), via('203.0.113.10'), via('203.0.113.11', '127.6.0.1'))).toEqual(
      ['ok', 'source', 'ok'],
    );
    const warnings = app.logs().filter(({ msg }) => msg.includes('X-Forwarded-For'));
    expect(warnings).toMatchObject([
      { level: 'warn', msg: expect.stringContaining('CLIENT_ADDRESS_HEADER') },
    ]);
    expect(await app.metric(UNCONFIGURED)).toBe(1);
  });

  it('lets only a listed peer pick the host, and with it the rules', async () => {
    const { host } = await addApplication({ policies: { 'magic-link': { source: per(1) } } });
    const headers = { 'x-forwarded-host': host };
    const [listed, stranger] = [{ from: PROXY, headers }, { headers }];
    expect(await outcomes(listed, listed, stranger, stranger)).toEqual(['ok', 'source', 'ok', 'ok']);
  });
});
