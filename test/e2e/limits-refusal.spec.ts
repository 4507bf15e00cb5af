import { MINUTE, SECOND } from '#kernel';
import { inSequence, tally } from '../support/http-client.js';
import { per, useLimiter } from '../support/limits.js';
import { loopback } from '../support/network.js';

const { app, addClient, askCode, askLink, counterNames, limitLinks, mailCount, outcomes } = useLimiter();
const email = 'admin@example.org';
const rejections = (labels: Record<string, string>) =>
  app.metric('modgud_auth_rate_limit_rejections_total', labels);
const counters = () => app.sql('SELECT * FROM modgud_auth_rate_limit ORDER BY name, subject');

describe('a 429', () => {
  it('names the policy, the dimension and the wait, and no quota', async () => {
    const labels = { policy: 'native-otp', dimension: 'target', mode: 'enforce' };
    const before = await rejections(labels);
    const [admitted] = await inSequence(5, () => askCode({ email }));
    app.clock.advance(31 * MINUTE);
    const { status, headers, text } = await askCode({ email });

    expect(status).toBe(429);
    expect(text).toBe(
      '{"error":"rate_limited","policy":"native-otp","dimension":"target","retryAfterSeconds":1740}',
    );
    expect(headers).toMatchObject({ 'retry-after': '1740', 'cache-control': 'no-store, max-age=0' });
    expect(Object.keys({ ...admitted.headers, ...headers }).join()).not.toMatch(/rate-?limit|remaining/);
    expect(await rejections(labels)).toBe(before + 1);
  });

  it.each([
    [[9, 5, 5, 5], 'source'],
    [[5, 9, 5, 5], 'target'],
    [[5, 5, 9, 5], 'client'],
    [[5, 5, 5, 9], 'app'],
    [[9, 9, 9, 9], 'source'],
    [[5, 9, 9, 9], 'target'],
    [[5, 5, 9, 9], 'client'],
  ])('with waits of %j minutes for source, target, client and app names %s', async (minutes, dimension) => {
    const { headers } = await addClient();
    const [source, target, client, budget] = minutes.map((window) => per(1, window));
    await limitLinks({ source, target, client, app: budget });
    await askLink({ email, headers });
    expect((await askLink({ email, headers })).body).toMatchObject({ dimension, retryAfterSeconds: 540 });
  });

  it.each([
    ['window', per(1, 1), 60],
    ['bucket', { ...per(7, 1), burst: 1 }, 9],
    ['bucket that refills within a second', { ...per(6000, 1), burst: 1 }, 1],
  ])('from a %s rounds the wait up, and a retry at that moment succeeds', async (_, source, wait) => {
    await limitLinks({ source });
    await askLink();
    app.clock.advance(1);
    expect((await askLink()).headers['retry-after']).toBe(String(wait));
    app.clock.advance((wait - 1) * SECOND);
    expect((await askLink()).headers['retry-after']).toBe('1');
    app.clock.advance(SECOND);
    expect((await askLink()).status).toBe(200);
  });

  it('spends nothing in other dimensions, leaves no row, and sends no mail', async () => {
    await inSequence(5, () => askLink({ email }));
    const before = await counters();
    expect(await outcomes({ email }, { email, from: loopback(1) })).toEqual(['target', 'target']);
    expect(await counters()).toEqual(before);
    expect(await mailCount()).toBe(5);
  });
});

describe('LogOnly', () => {
  const warningsSince = (start: number) =>
    app
      .logs()
      .slice(start)
      .filter(({ level }) => level === 'warn');

  it('refuses nothing, but logs and counts each refusal that it spares', async () => {
    await app.patchSettings({ authRateLimits: { mode: 'LogOnly' } });
    const labels = { policy: 'magic-link', dimension: 'target' };
    const [start, enforced] = [app.logs().length, await rejections({ mode: 'enforce' })];
    const spared = await rejections({ ...labels, mode: 'log-only' });

    expect(tally(await inSequence(8, () => askLink({ email })))).toEqual({ 200: 8 });
    expect(await mailCount()).toBe(8);
    expect(warningsSince(start)).toMatchObject([labels, labels, labels]);
    expect(await rejections({ ...labels, mode: 'log-only' })).toBe(spared + 3);
    expect(await rejections({ mode: 'enforce' })).toBe(enforced);
  });

  it('spends just as Enforce would', async () => {
    await limitLinks({ target: per(2), app: per(3) }, { mode: 'LogOnly' });
    await inSequence(5, () => askLink({ email }));
    await app.patchSettings({ authRateLimits: { mode: 'Enforce' } });
    expect(await outcomes({ email }, {}, {})).toEqual(['target', 'ok', 'app']);
  });

  it('silences no sign-up', async () => {
    await app.patchSettings({ authRateLimits: { mode: 'LogOnly' } });
    await inSequence(12, () => askCode());
    expect(await mailCount()).toBe(12);
    expect(await rejections({ dimension: 'source-registration', mode: 'log-only' })).toBe(2);
  });
});

describe('legacy rules', () => {
  it('are shown, never evaluated, and mean LogOnly until a mode is chosen or they are cleared', async () => {
    const { authRateLimits } = await limitLinks({ target: per(2) }, { magicLink: per(1) });
    expect(authRateLimits).toMatchObject({
      mode: 'LogOnly',
      legacyOverridesPresent: true,
      magicLink: per(1),
    });
    expect(await outcomes({ email }, { email }, { email })).toEqual(['ok', 'ok', 'ok']);

    await app.patchSettings({ authRateLimits: { mode: 'Enforce' } });
    expect(await outcomes({ email }, {}, {})).toEqual(['target', 'ok', 'ok']);

    const cleared = await app.patchSettings({ authRateLimits: { mode: null, clearLegacy: true } });
    expect(cleared.authRateLimits).toMatchObject({ mode: 'Enforce', legacyOverridesPresent: false });
    expect(cleared.authRateLimits).not.toHaveProperty('magicLink');
  });
});

describe('addresses and mailboxes', () => {
  it('appear in no counter, metric or log line', async () => {
    const { forwarding } = await addClient({ capabilities: ['cap:trusted-forwarder'] });
    const request = {
      email: 'telltale@private.example',
      from: '127.1.77.77',
      ...forwarding('198.51.100.77'),
    };
    await inSequence(6, () => askCode(request));
    await app.patchSettings({ authRateLimits: { mode: 'LogOnly' } });
    await askCode(request);
    await mailCount();

    const traces = JSON.stringify([await counters(), (await app.client().get('/metrics')).text, app.logs()]);
    expect(await counterNames()).toHaveLength(6);
    expect(app.logs()).toContainEqual(expect.objectContaining({ policy: 'native-otp', dimension: 'target' }));
    expect(traces).not.toMatch(/telltale|private\.example|127\.1\.77\.77|198\.51\.100\.77/);
  });

  it('have the same subject in every policy, so that an admin can find them', async () => {
    await askCode({ email });
    await askLink({ email });
    const targets = (await counters()).filter(({ name }) => name.includes('/target/'));
    expect(targets).toHaveLength(2);
    expect(targets[0].subject).toBe(targets[1].subject);
  });
});
