import { HOUR, MINUTE } from '#kernel';
import { basic, inSequence, tally } from '../support/http-client.js';
import { per, statuses, useLimiter } from '../support/limits.js';
import { loopback } from '../support/network.js';

const { app, addApplication, addClient, askCode, askLink, counterNames, limitLinks, mailCount, outcomes } =
  useLimiter();
const email = 'ann@example.org';
const links = (cells: object) => ({ policies: { 'magic-link': cells } });

describe('rules', () => {
  it.each([
    ['the same pool and window share a counter', { ...per(1), pool: 'inbox' }, 429],
    ['another pool count apart', { ...per(1), pool: 'other' }, 200],
    ['another window count apart', { ...per(1, 30), pool: 'inbox' }, 200],
    ['no pool count apart', per(1), 200],
  ])('with %s', async (_, target, status) => {
    const policies = { 'native-otp': { target: { ...per(1), pool: 'inbox' } }, 'magic-link': { target } };
    await app.patchSettings({ authRateLimits: { policies } });
    expect(statuses([await askCode({ email }), await askLink({ email })])).toEqual([200, status]);
  });

  it('hold an hourly ceiling over a limit per minute with also', async () => {
    await limitLinks({ source: { ...per(2, 1), also: [per(3)] } });
    const waits = (count: number) => inSequence(count, async () => (await askLink()).body.retryAfterSeconds);
    expect(await waits(3)).toEqual([undefined, undefined, 60]);
    app.clock.advance(MINUTE);
    expect(await waits(2)).toEqual([undefined, 3540]);
  });

  it('charge once, by the lower limit, where also has the same window', async () => {
    await limitLinks({ source: { ...per(9), also: [per(2)] } });
    expect(await outcomes({}, {}, {})).toEqual(['ok', 'ok', 'source']);
  });

  it('count aliases together with foldAliases, but not as one account', async () => {
    await app.create('users', { email: 'ann@gmail.com' });
    await limitLinks({ target: { ...per(2), foldAliases: true } });
    const aliases = ['ann+1@gmail.com', 'a.n.n@gmail.com', 'ann@gmail.com'].map((alias) => ({
      email: alias,
    }));
    expect(await outcomes(...aliases)).toEqual(['ok', 'ok', 'target']);
    expect(await mailCount()).toBe(0);
  });

  it('count aliases apart without it', async () => {
    await limitLinks({ target: per(1) });
    expect(await outcomes({ email }, { email: 'ann+1@example.org' }, { email })).toEqual([
      'ok',
      'ok',
      'target',
    ]);
  });

  it('keep a folded limit and a plain one of the same window from spending each other', async () => {
    await limitLinks({ target: { ...per(2), also: [{ ...per(5), foldAliases: true }] } });
    const tagged = (tag: number) => ({ email: `ann+${tag}@example.org` });
    expect(await outcomes(tagged(1), tagged(2), { email }, { email }, { email })).toEqual([
      'ok',
      'ok',
      'ok',
      'ok',
      'target',
    ]);
    expect(await outcomes(tagged(3), tagged(4))).toEqual(['ok', 'target']);
  });

  it('count nothing when turned off', async () => {
    await limitLinks({ target: { enabled: false } });
    expect(tally(await inSequence(6, () => askLink({ email })))).toEqual({ 200: 6 });
    expect(await counterNames()).toEqual(['magic-link/app/fixed/60', 'magic-link/source/bucket/60']);
  });

  it('keep the count through a changed limit, and through a spell with another window', async () => {
    await limitLinks({ source: per(1) });
    expect(await outcomes({}, {})).toEqual(['ok', 'source']);
    await limitLinks({ source: per(1, 30) });
    expect(await outcomes({}, {})).toEqual(['ok', 'source']);
    await limitLinks({ source: per(2) });
    expect(await outcomes({}, {})).toEqual(['ok', 'source']);
  });
});

describe('small-site', () => {
  beforeEach(() => app.patchSettings({ authRateLimits: { preset: 'small-site' } }));
  const askEither = (n: number, request = {}) => (n % 2 ? askCode : askLink)(request);

  it('gives a mailbox 3 requests in 15 minutes over all mail policies', async () => {
    const answers = await inSequence(4, (n: number) => askEither(n, { email, from: loopback(n) }));
    expect(statuses(answers)).toEqual([200, 200, 200, 429]);
    expect(answers[3].body).toMatchObject({ dimension: 'target', retryAfterSeconds: 900 });
  });

  it('gives a source 5 a minute and 20 an hour over all mail policies', async () => {
    const admitted = await inSequence(6, async (minute: number) => {
      app.clock.advance(minute < 5 ? MINUTE : HOUR - 4 * MINUTE);
      return tally(await inSequence(6, askEither))[200] ?? 0;
    });
    expect(admitted).toEqual([5, 5, 5, 5, 0, 5]);
  });
});

describe('the allowlist', () => {
  const listed = { from: '127.2.0.9' };
  const sourceAllowlist = ['127.2.0.0/24'];

  it('skips source for its addresses only', async () => {
    await limitLinks({ source: per(1) }, { sourceAllowlist });
    const near = { from: '127.2.1.9' };
    expect(await outcomes(listed, listed, near, near)).toEqual(['ok', 'ok', 'ok', 'source']);
  });

  it('skips the sign-up ceiling', async () => {
    await app.patchSettings({ authRateLimits: { sourceAllowlist } });
    await inSequence(12, () => askCode(listed));
    expect(await mailCount()).toBe(12);
  });

  it.each(['target', 'client', 'app'])('does not lift %s', async (dimension) => {
    const request = { ...listed, email, headers: (await addClient()).headers };
    await limitLinks({ [dimension]: per(1) }, { sourceAllowlist });
    expect(await outcomes(request, request)).toEqual(['ok', dimension]);
  });

  it("of an application replaces the realm's, even when empty", async () => {
    await limitLinks({ source: per(1) }, { sourceAllowlist });
    const inheriting = { ...listed, host: (await addApplication()).host };
    const empty = { ...listed, host: (await addApplication({ sourceAllowlist: [] })).host };
    const { host } = await addApplication({ sourceAllowlist: ['127.3.0.1'] });
    const own = { host, from: '127.3.0.1' };
    expect(await outcomes(empty, empty, inheriting, { ...listed, host }, own, own)).toEqual([
      'ok',
      'source',
      'ok',
      'source',
      'ok',
      'ok',
    ]);
  });
});

describe("an application's rules", () => {
  it("apply on its host, to the realm's counter", async () => {
    const { host } = await addApplication(links({ target: per(2) }));
    expect(await outcomes({ email }, { email, host }, { email, host }, { email })).toEqual([
      'ok',
      'ok',
      'target',
      'ok',
    ]);
  });

  it('spend a mail budget of its own', async () => {
    await limitLinks({ app: per(1) });
    const [one, two] = [{ host: (await addApplication()).host }, { host: (await addApplication()).host }];
    expect(await outcomes(one, one, two, {}, {})).toEqual(['ok', 'app', 'ok', 'ok', 'app']);
  });

  it('may be LogOnly while the realm enforces', async () => {
    await limitLinks({ source: per(1) });
    const { host } = await addApplication({ mode: 'LogOnly' });
    expect(await outcomes({ host }, { host }, {})).toEqual(['ok', 'ok', 'source']);
  });

  it("apply on the realm's host only to an authenticated client that has no other application", async () => {
    const [strict, other] = [await addApplication(links({ target: per(1) })), await addApplication()];
    const sole = await addClient({ appIds: [strict.id] });
    const both = await addClient({ appIds: [strict.id, other.id] });
    await askLink({ email });
    expect(
      await outcomes(
        { email, headers: sole.headers },
        { email, headers: sole.headers, host: other.host },
        { email, headers: both.headers },
        { email, headers: basic(sole.clientId, 'wrong') },
      ),
    ).toEqual(['target', 'ok', 'ok', 'ok']);
  });
});

describe('realms', () => {
  it('have counters and rules of their own', async () => {
    const { host } = await app.addRealm('other');
    await limitLinks({ source: per(1), target: per(1), app: per(1) });
    expect(await outcomes({ email }, { email })).toEqual(['ok', 'source']);
    expect(statuses(await inSequence(6, () => askLink({ email, host })))).toEqual([
      200, 200, 200, 200, 200, 429,
    ]);
  });

  it('count nothing for an unknown host', async () => {
    expect(await outcomes({ host: 'unknown.test' })).toEqual(['Realm.NotFound']);
    expect(await counterNames()).toEqual([]);
  });
});
