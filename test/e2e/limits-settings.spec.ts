import { POLICIES } from '#rate-limiting';
import { inParallel, tally } from '../support/http-client.js';
import { per, useLimiter } from '../support/limits.js';

const { app, addApplication, limitLinks, outcomes } = useLimiter({ LIMIT_MAGIC_LINK_APP: '2/30' });
const REALM = '/api/admin/realm-settings';
const links = (cells: object) => ({ policies: { 'magic-link': cells } });
const read = async (path: string) => (await (await app.admin()).get(path)).body;

describe.each([
  ['a realm', async () => REALM],
  ['an application', async () => (await addApplication()).path],
])('the settings of %s', (_, pathOf) => {
  let path: string;
  beforeEach(async () => void (path = await pathOf()));
  const patch = async (authRateLimits: unknown, rest = {}) =>
    (await app.admin()).patch(path, { authRateLimits, ...rest });

  it('list every cell, as it applies and as it would without overrides', async () => {
    const { authRateLimits: view } = await read(path);
    expect(view).toMatchObject({
      preset: 'standard',
      mode: 'Enforce',
      sourceAllowlist: [],
      legacyOverridesPresent: false,
    });
    expect(view.overrides).toEqual({});
    expect(view.defaults).toEqual(view.policies);
    expect(Object.keys(view.policies)).toEqual(Object.keys(POLICIES));
    expect(view.policies.login.source).toEqual({ ...per(200, 15), enabled: true, signalOnly: true });
    expect(view.policies['magic-link']).toEqual({
      source: { ...per(1200), burst: 300, enabled: true },
      target: { ...per(5), enabled: true },
      client: { ...per(600), enabled: true },
      app: { ...per(2, 30), enabled: true },
    });
  });

  it('store a patch and nothing more, and go back with null', async () => {
    const before = await read(path);
    const { body } = await patch(links({ target: per(3, 15) }));
    expect(body.authRateLimits.overrides).toEqual(links({ target: per(3, 15) }));
    expect(body.authRateLimits.policies['magic-link'].target).toEqual({ ...per(3, 15), enabled: true });
    expect(body.authRateLimits.defaults).toEqual(before.authRateLimits.defaults);
    expect(await read(path)).toEqual(body);
    expect((await patch(links({ target: null }))).body).toEqual(before);
  });

  it('take back the policies that they show', async () => {
    const { policies } = (await patch({ preset: 'small-site' })).body.authRateLimits;
    expect((await patch({ preset: null, policies })).body.authRateLimits.policies).toEqual(policies);
  });

  it('name the fault in a patch, and keep none of it', async () => {
    const before = await read(path);
    const other =
      path === REALM ? { branding: { name: 'New' } } : { links: { magicLogin: 'https://new.test/' } };
    const { status, body } = await patch(
      { mode: 'LogOnly', ...links({ source: per(9), target: per(0) }) },
      other,
    );
    expect([status, Object.keys(body.details)]).toEqual([
      400,
      ['authRateLimits.policies.magic-link.target.permitLimit'],
    ]);
    expect(await read(path)).toEqual(before);
  });

  it('keep all of several parallel patches', async () => {
    const names = ['native-otp', 'magic-link', 'email-otp', 'dcr', 'oauth-token', 'device-poll'];
    const entries = names.map((name, n) => [name, { source: per(n + 1) }]);
    const answers = await inParallel(names.length, (n: number) =>
      patch({ policies: Object.fromEntries([entries[n]!]) }),
    );
    expect(tally(answers)).toEqual({ 200: names.length });
    expect((await read(path)).authRateLimits.overrides).toEqual({ policies: Object.fromEntries(entries) });
  });

  it('are closed to someone who is not signed in', async () => {
    const answers = [
      await app.client().get(path),
      await app.client().patch(path, { authRateLimits: { mode: 'LogOnly' } }),
    ];
    expect(tally(answers)).toEqual({ 401: 2 });
  });
});

describe('the layers', () => {
  it("show an application the realm's rules as its defaults", async () => {
    await limitLinks({ target: per(3), client: per(4) }, { mode: 'LogOnly' });
    const { path } = await addApplication(links({ target: per(1) }));
    const { mode, policies, defaults, overrides } = (await read(path)).authRateLimits;
    expect(mode).toBe('LogOnly');
    expect(policies['magic-link']).toMatchObject({ target: per(1), client: per(4) });
    expect(defaults['magic-link']).toMatchObject({ target: per(3), client: per(4) });
    expect(overrides).toEqual(links({ target: per(1) }));
  });

  it("enforce the environment's rule until the realm sets its own", async () => {
    expect(await outcomes({}, {}, {})).toEqual(['ok', 'ok', 'app']);
    await limitLinks({ app: per(3, 30) });
    expect(await outcomes({}, {})).toEqual(['ok', 'app']);
  });

  it('outlast a patch of another section', async () => {
    await limitLinks({ target: per(3) });
    const { authRateLimits } = await app.patchSettings({ branding: { name: 'New' } });
    expect(authRateLimits.overrides).toEqual(links({ target: per(3) }));
  });
});
