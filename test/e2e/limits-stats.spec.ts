import { Sql } from '#database';
import { DAY, HOUR, MINUTE } from '#kernel';
import { Observer } from '#rate-limiting';
import { bodyOf } from '../support/deployment.js';
import { inSequence } from '../support/http-client.js';
import { per, useLimiter } from '../support/limits.js';
import { startApp } from '../support/test-app.js';

const { addApplication, app, askCode, askLink, limitLinks, outcomes } = useLimiter();
const email = 'ann@example.org';
const get = async (query: string) => (await app.admin()).get(`/api/admin/rate-limits/stats?${query}`);
const stats = async (query = 'policy=magic-link') => bodyOf(await get(query)).items;
const thisMinute = () => new Date(Math.floor(app.clock.now() / MINUTE) * MINUTE).toISOString();

describe('stats', () => {
  it('count by policy, dimension and minute, with would-be refusals in LogOnly', async () => {
    await limitLinks({ target: per(2), app: { enabled: false } });
    const first = thisMinute();
    await outcomes({ email }, { email }, { email });
    await askCode();
    await app.mailTo('');
    app.clock.advance(MINUTE);
    await limitLinks({}, { mode: 'LogOnly' });
    expect(await outcomes({ email }, { email })).toEqual(['ok', 'ok']);

    const none = { policy: 'magic-link', admitted: 0, refused: 0, wouldBeRefused: 0 };
    const last = { ...none, minute: thisMinute(), dimension: 'target', wouldBeRefused: 2 };
    expect(await stats()).toEqual([
      { ...none, minute: first, dimension: 'source', admitted: 2 },
      { ...none, minute: first, dimension: 'target', admitted: 2, refused: 1 },
      last,
    ]);
    expect(await stats(`from=${thisMinute()}`)).toEqual([last]);
    expect(await stats(`to=${first}`)).toContainEqual(expect.objectContaining({ policy: 'native-otp' }));
  });

  it('are summed over instances, which also share one event for a blocked source', async () => {
    await limitLinks({ target: per(3) });
    const second = await startApp({ DATABASE_URL: app.databaseUrl });
    try {
      second.clock.advance(app.clock.now() - second.clock.now());
      for (const instance of [app, second])
        await inSequence(4, () => instance.client().post('/api/account/magic-link/request', { email }));
    } finally {
      await second.stop();
    }
    expect(await stats()).toContainEqual(
      expect.objectContaining({ dimension: 'target', admitted: 3, refused: 5 }),
    );
    const query = `eventType=security.rate_limited&from=${thisMinute()}`;
    expect((await (await app.admin()).get(`/api/admin/auth-log?${query}`)).body.items).toHaveLength(1);
  });

  it('are written by the periodic save alone, in one statement', async () => {
    await limitLinks({ target: per(1) });
    const observer = app.nest.get(Observer);
    await observer.save();
    const held = jest.spyOn(observer, 'save').mockResolvedValue();
    const statements = jest.spyOn(app.nest.get(Sql), 'rows');
    const touching = (table: RegExp) => statements.mock.calls.filter(([text]) => table.test(text));
    try {
      await inSequence(20, () => askLink({ email }));
      expect(touching(/rate_limit_(stat|peak|refusal)/)).toEqual([]);
      held.mockRestore();
      await observer.save();
      expect(touching(/rate_limit_stat/)).toHaveLength(1);
    } finally {
      jest.restoreAllMocks();
    }
    expect(await stats()).toContainEqual(expect.objectContaining({ admitted: 1, refused: 19 }));
  });

  it("leave out another realm's requests", async () => {
    expect(await outcomes({ host: (await app.addRealm('other')).host })).toEqual(['ok']);
    expect(await stats()).toEqual([]);
  });

  it.each(['policy=nothing', 'from=yesterday'])('refuse %s', async (query) =>
    expect((await get(query)).status).toBe(400),
  );
});

describe('advice', () => {
  const ask = async (query = '') => (await app.admin()).get(`/api/admin/rate-limits/advice?${query}`);
  const advice = async (query?: string) => bodyOf(await ask(query)).items;
  const office = '127.0.0.9';
  const rush = (count: number, asking = {}) => inSequence(count, () => askLink({ from: office, ...asking }));
  const spread = (count: number) => inSequence(count, (n: number) => askLink({ from: `127.0.1.${n + 1}` }));

  /** Runs `day` at nine o'clock on each of the next days. */
  async function daily(days: number, day: (index: number) => Promise<unknown>) {
    for (let index = 0; index < days; index++) {
      app.clock.advance(DAY - (app.clock.now() % DAY) + 9 * HOUR);
      await day(index);
      await app.mailTo('');
    }
  }

  beforeEach(async () => {
    await app.nest.get(Observer).save();
    await app.sql('TRUNCATE rate_limit_stat, rate_limit_peak');
  });

  it('names the source that an office overruns every morning, until the suggestion is applied', async () => {
    await limitLinks({ source: { ...per(20), burst: 5 } });
    await daily(2, () => rush(8));
    expect(await advice()).toEqual([]);
    await daily(1, () => rush(8));

    const suggested = { ...per(40), burst: 10 };
    const reason = expect.stringMatching(/^The busiest address used 5 or more of 5 .* 40\/60 b10 /);
    expect(await advice()).toEqual([
      {
        policy: 'magic-link',
        dimension: 'source',
        peak: 5,
        limit: 5,
        windowMinutes: 60,
        days: 3,
        suggested,
        reason,
      },
    ]);
    await limitLinks({ source: suggested });
    expect(await advice()).toEqual([]);
  });

  it('follows a growing mail budget by its lane for anyone, and is not moved by one spike', async () => {
    await limitLinks({ app: per(20) });
    await daily(4, (day) => spread([4, 8, 20, 9][day] ?? 0));
    expect(await advice()).toEqual([]);
    await limitLinks({}, { budgetLanes: true });
    expect(await advice()).toMatchObject([
      { dimension: 'app', lane: 'anyone', peak: 8, limit: 9, suggested: per(36) },
    ]);
  });

  it.each(['Enforce', 'LogOnly'])(
    'takes no daily attack for a peak, nor its ramp-up, in %s',
    async (mode) => {
      await limitLinks({ source: per(5), app: per(5) }, { mode });
      await daily(3, async () => {
        await rush(4);
        app.clock.advance(HOUR);
        await rush(25);
      });
      expect(await advice()).toEqual([]);
    },
  );

  it('does not raise the sources that drain a budget, but sees a rush hours away from the drain', async () => {
    await limitLinks({ source: per(5), app: per(11) });
    await daily(3, async () => {
      await rush(5);
      await spread(26);
    });
    expect(await advice()).toEqual([]);
    await app.sql(`UPDATE rate_limit_stat SET minute = minute - interval '6 hours'`);
    expect(await advice()).toContainEqual(expect.objectContaining({ dimension: 'source', peak: 5 }));
  });

  it('leaves out a source that never rests, and the cells that guard a person', async () => {
    await app.patchSettings({
      authRateLimits: {
        policies: {
          'magic-link': { source: per(1), target: per(1) },
          'native-otp': { target: per(1) },
          login: { source: per(1), target: per(1) },
        },
      },
    });
    await daily(3, async () => {
      await askCode({ email });
      await app.client().post('/api/account/login', { userName: email, password: 'a wrong password' });
      for (let hour = 0; hour < 13; hour++, app.clock.advance(HOUR)) await rush(1);
    });
    expect(await advice()).toEqual([]);
  });

  it('raises only the limit that is near, in each policy of its pool', async () => {
    const source = { ...per(50, 1), pool: 'mail', also: [per(5)] };
    await app.patchSettings({
      authRateLimits: { policies: { 'magic-link': { source }, 'password-reset': { source } } },
    });
    await daily(3, () => rush(4));
    const near = { peak: 4, limit: 5, pool: 'mail', suggested: { ...per(50, 1), also: [per(8)] } };
    expect(await advice()).toMatchObject([
      { policy: 'magic-link', ...near },
      { policy: 'password-reset', ...near },
    ]);
  });

  it("judges an application's requests by its own rule, and for the realm only if it has none", async () => {
    await limitLinks({ app: per(4) });
    const { id, host, path } = await addApplication({ policies: { 'magic-link': { app: per(5) } } });
    await daily(3, () => rush(4, { host }));
    expect(await advice()).toEqual([]);
    expect(await advice(`appId=${id}`)).toMatchObject([{ dimension: 'app', peak: 4, limit: 5 }]);
    await (await app.admin()).patch(path, { authRateLimits: null });
    expect(await advice()).toMatchObject([{ dimension: 'app', peak: 4, limit: 4 }]);
    expect((await ask('appId=nothing')).status).toBe(404);
  });
});
