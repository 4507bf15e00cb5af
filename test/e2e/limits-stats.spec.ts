import { jest } from '@jest/globals';
import { Sql } from '#database';
import { MINUTE } from '#kernel';
import { Observer } from '#rate-limiting';
import { bodyOf } from '../support/deployment.js';
import { inSequence } from '../support/http-client.js';
import { per, useLimiter } from '../support/limits.js';
import { startApp } from '../support/test-app.js';

const { app, askCode, askLink, limitLinks, outcomes } = useLimiter();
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
      expect(touching(/rate_limit_(stat|refusal)/)).toEqual([]);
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
