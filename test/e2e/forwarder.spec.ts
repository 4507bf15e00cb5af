import { ClientDirectory } from '#clients';
import { MINUTE } from '#kernel';
import { basic, inParallel, inSequence, tally } from '../support/http-client.js';
import { per, useLimiter } from '../support/limits.js';
import { loopback } from '../support/network.js';

const { app, addClient, askCode, askLink, counterNames, limitLinks, mailCount, outcomes } = useLimiter();
const capabilities = ['cap:trusted-forwarder'];
const addForwarder = () => addClient({ capabilities });
const forwarded = { 'modgud-forwarded-for': '203.0.113.9' };
const SECRET_COUNTER = 'client-secret/client/fixed/1';
const NOT_TRUSTED = 'Auth.ForwarderNotTrusted';
const watchComparisons = () => jest.spyOn(app.nest.get(ClientDirectory), 'secretMatches');

afterEach(() => void jest.restoreAllMocks());

describe('the forwarder refusals', () => {
  it.each<[string, () => Promise<object>, string[]]>([
    ['an anonymous caller', async () => ({}), []],
    ['an unknown client', async () => basic('unknown', 'secret'), []],
    ['a public client', async () => basic((await addClient({ clientType: 'public' })).clientId, 'x'), []],
    ['a client without the capability', async () => (await addClient()).headers, [SECRET_COUNTER]],
    [
      'a forwarder with a wrong secret',
      async () => basic((await addForwarder()).clientId, 'x'),
      [SECRET_COUNTER],
    ],
  ])('turn away the header from %s', async (_, credentials, spent) => {
    const { status, body } = await askLink({ headers: { ...(await credentials()), ...forwarded } });
    expect([status, body.error]).toEqual([400, NOT_TRUSTED]);
    expect(await counterNames()).toEqual(spent);
  });

  it("turn away a forwarder on another realm's host", async () => {
    const { host } = await app.addRealm('other');
    expect(await outcomes({ host, ...(await addForwarder()).forwarding('203.0.113.9') })).toEqual([
      NOT_TRUSTED,
    ]);
  });

  it('demand exactly one address literal of a forwarder', async () => {
    const { headers, forwarding } = await addForwarder();
    const values = [
      ...['', 'unknown', '203.0.113.9:443', '203.0.113.9, 203.0.113.10', '203.0.113.0/24', '203.0.113'],
      ...['[2001:db8::1]', 'fe80::1%eth0', ['203.0.113.9', '203.0.113.9']],
    ];
    for (const request of [{ headers }, ...values.map(forwarding)]) {
      const { status, body } = await askLink(request);
      expect([request, status, body.error]).toEqual([request, 400, 'Auth.ForwardedAddressRequired']);
    }
    expect(await counterNames()).toEqual([SECRET_COUNTER]);
  });

  it('are the same for a known, an unknown and a spent target, and in LogOnly', async () => {
    await inSequence(5, () => askLink({ email: 'spent@example.org' }));
    const requests = ['admin', 'nobody', 'spent'].map((name) => ({
      email: `${name}@example.org`,
      headers: forwarded,
    }));
    expect(await outcomes(...requests)).toEqual(Array(3).fill(NOT_TRUSTED));
    await app.patchSettings({ authRateLimits: { mode: 'LogOnly' } });
    expect(await outcomes(...requests)).toEqual(Array(3).fill(NOT_TRUSTED));
  });

  it('keep the capability from public clients', async () => {
    const [admin, path] = [await app.admin(), '/api/admin/oauth/clients'];
    const [forwarder, open] = [await addForwarder(), await addClient({ clientType: 'public' })];
    const answers = [
      await admin.post(path, { clientId: 'spa', clientType: 'public', capabilities }),
      await admin.patch(`${path}/${open.clientId}`, { capabilities }),
      await admin.patch(`${path}/${forwarder.clientId}`, { clientType: 'public' }),
    ];
    expect(answers.map(({ status, body }) => [status, body.error])).toEqual(
      Array(3).fill([400, 'OAuthClient.CapabilityRequiresConfidential']),
    );
    expect(await outcomes(forwarder.forwarding('203.0.113.9'))).toEqual(['ok']);
  });
});

describe('a forwarder', () => {
  it('makes 40 users 40 sources and one client', async () => {
    const { forwarding } = await addForwarder();
    expect(tally(await inParallel(40, (n: number) => askCode(forwarding(`203.0.113.${n}`))))).toEqual({
      200: 40,
    });
    expect(await mailCount()).toBe(40);
    const names = await counterNames();
    const count = (dimension: string) =>
      names.filter((name) => name.startsWith(`native-otp/${dimension}/`)).length;
    expect(['source', 'sourceRegistration', 'client'].map(count)).toEqual([40, 40, 1]);
  });

  it.each(['target', 'client', 'app'])('is still stopped by %s', async (dimension) => {
    const { forwarding } = await addForwarder();
    await limitLinks({ [dimension]: per(2) });
    const requests = [1, 2, 3].map((n) => ({
      email: 'ann@example.org',
      from: loopback(n),
      ...forwarding(`203.0.113.${n}`),
    }));
    expect(await outcomes(...requests)).toEqual(['ok', 'ok', dimension]);
  });

  it.each([
    ['one /64', ['2001:db8:0:1::1', '2001:DB8:0:1:ffff:ffff:ffff:ffff'], '2001:db8:0:2::1'],
    [
      'an IPv4 address',
      ['::ffff:192.0.2.4', '::ffff:c000:204', '192.0.2.4', '64:ff9b::c000:204'],
      '::ffff:192.0.2.5',
    ],
  ])('reports %s as one source', async (_, same, other) => {
    const { forwarding } = await addForwarder();
    await limitLinks({ source: per(1) });
    expect(await outcomes(...same.map(forwarding))).toEqual(['ok', ...same.slice(1).map(() => 'source')]);
    expect(await outcomes(forwarding(other), {})).toEqual(['ok', 'ok']);
  });

  it("is allowlisted by its user's address, not by its own", async () => {
    const { forwarding } = await addForwarder();
    await limitLinks({ source: per(1) }, { sourceAllowlist: ['127.0.0.1', '192.0.2.4'] });
    const [listed, other] = [forwarding('192.0.2.4'), forwarding('192.0.2.5')];
    expect(await outcomes(listed, listed, other, other)).toEqual(['ok', 'ok', 'ok', 'source']);
  });
});

describe('client-secret', () => {
  it('once spent compares no secret, while another source and another client are served', async () => {
    const [{ clientId, headers }, other] = [await addClient(), await addClient()];
    await app.patchSettings({
      authRateLimits: {
        sourceAllowlist: ['127.0.0.1'],
        policies: { 'client-secret': { client: per(2, 1) } },
      },
    });
    const comparisons = watchComparisons();
    expect(await outcomes({ headers }, { headers: basic(clientId, 'wrong') })).toEqual(['ok', 'ok']);

    const refusal = {
      error: 'rate_limited',
      policy: 'client-secret',
      dimension: 'client',
      retryAfterSeconds: 60,
    };
    expect((await askLink({ headers })).body).toEqual(refusal);
    expect((await askLink({ headers: basic(clientId, 'wrong') })).body).toEqual(refusal);
    expect(comparisons).toHaveBeenCalledTimes(2);

    expect(await outcomes({ headers, from: loopback(1) }, { headers: other.headers })).toEqual(['ok', 'ok']);
    app.clock.advance(MINUTE);
    expect(await outcomes({ headers })).toEqual(['ok']);
  });

  it('counts by the remote address, whatever is forwarded', async () => {
    const { forwarding } = await addForwarder();
    await app.patchSettings({ authRateLimits: { policies: { 'client-secret': { client: per(1, 1) } } } });
    expect(await outcomes(forwarding('192.0.2.4'), forwarding('192.0.2.5'))).toEqual(['ok', 'client']);
  });

  it('is the only budget of a client that a wrong secret spends', async () => {
    const { clientId, headers } = await addClient();
    await limitLinks({ client: per(1) });
    const wrong = { headers: basic(clientId, 'wrong') };
    expect(await outcomes(wrong, wrong, { headers }, { headers })).toEqual(['ok', 'ok', 'ok', 'client']);
  });
});

describe('Basic credentials', () => {
  it.each(['ab:cd', '100%', '%zz'])(
    'with the secret %s are split at the first colon, and merely wrong',
    async (secret) => {
      const { clientId } = await addForwarder();
      const comparisons = watchComparisons();
      const headers = basic(clientId, secret);
      expect(await outcomes({ headers }, { headers: { ...headers, ...forwarded } })).toEqual([
        'ok',
        NOT_TRUSTED,
      ]);
      expect(comparisons.mock.calls.map(([, given]) => given)).toEqual([secret, secret]);
    },
  );

  it('with both a colon and a stray % in the secret are merely wrong', async () => {
    const headers = basic((await addForwarder()).clientId, '%zz:%');
    expect(await outcomes({ headers }, { headers: { ...headers, ...forwarded } })).toEqual([
      'ok',
      NOT_TRUSTED,
    ]);
  });

  it('that are malformed leave the caller anonymous', async () => {
    const encoded = ['no-colon', ':', 'nul\0:x', '%00:x', '%:%'].map((text) => `Basic ${btoa(text)}`);
    const requests = ['Basic', 'Basic !!!', 'Bearer abc', ...encoded].map((authorization) => ({
      headers: { authorization },
    }));
    expect(await outcomes(...requests)).toEqual(Array(8).fill('ok'));
    expect(await counterNames()).not.toContain(SECRET_COUNTER);
  });

  it('authenticate with each of 50 generated secrets, raw and form-encoded', async () => {
    const [{ clientId }, admin] = [await addForwarder(), await app.admin()];
    const formEncoded = (text: string) => new URLSearchParams({ text }).toString().slice('text='.length);
    const results = await inSequence(50, async () => {
      const { clientSecret } = (await admin.post(`/api/admin/oauth/clients/${clientId}/regenerate-secret`))
        .body;
      const spellings = [clientSecret, formEncoded(clientSecret)];
      return outcomes(
        ...spellings.map((secret) => ({ headers: { ...basic(clientId, secret), ...forwarded } })),
      );
    });
    expect(results.flat()).toEqual(Array(100).fill('ok'));
  });
});
