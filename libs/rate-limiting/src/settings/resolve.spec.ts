import fc from 'fast-check';
import { PRESET_NAMES } from '../policies/presets.js';
import { parseDeploymentLimits } from './deployment-limits.js';
import { applyLimitsPatch, type Overrides } from './overrides.js';
import { parseLimitsPatch } from './parse-patch.js';
import { resolveLimits } from './resolve.js';

const SEEDED = { seed: 2, numRuns: 200 };

/** What is stored after these patches, having been through JSON as it is in the database. */
const layer = (...patches: unknown[]) =>
  patches.reduce<Overrides>(
    (stored, patch) => JSON.parse(JSON.stringify(applyLimitsPatch(stored, parseLimitsPatch(patch)))),
    {},
  );
const resolve = (layers: Overrides[], variables = {}) =>
  resolveLimits(parseDeploymentLimits(variables).limits, layers);
const per = (permitLimit: number, windowMinutes = 60) => ({ permitLimit, windowMinutes });
const cells = (given: object | null) => ({ policies: { 'magic-link': given } });
const target = (rule: object | null) => cells({ target: rule });
const targetOf = (...layers: Overrides[]) => resolve(layers).policies['magic-link'].target;

describe('layers', () => {
  it('lie in the order preset, environment, realm, application, cell by cell', () => {
    const { policies } = resolve(
      [layer(cells({ target: per(2), client: per(2) })), layer(cells({ client: per(3) }))],
      { LIMIT_PRESET: 'workforce', LIMIT_MAGIC_LINK_SOURCE: '1/60', LIMIT_MAGIC_LINK_TARGET: '1/60' },
    );
    expect(policies['magic-link']).toMatchObject({
      app: per(6000),
      source: per(1),
      target: per(2),
      client: per(3),
    });
  });

  it("keep the environment's cells over a preset that the realm picks", () => {
    const limits = resolve([layer({ preset: 'small-site' })], { LIMIT_MAGIC_LINK_TARGET: '9/15' });
    expect(limits.policies['magic-link'].target).toEqual({ ...per(9, 15), enabled: true, pool: 'mail' });
  });

  it("let an application's empty allowlist replace the realm's", () => {
    const realm = layer({ sourceAllowlist: ['10.0.0.0/8'] });
    expect(resolve([realm, {}]).sourceAllowlist).toEqual(['10.0.0.0/8']);
    expect(resolve([realm, layer({ sourceAllowlist: [] })]).sourceAllowlist).toEqual([]);
  });

  it('let a switch be set over a preset', () => {
    const switches = { protocolErrorStyle: 'rate_limited', publicClientsBySource: false };
    expect(resolve([layer({ preset: 'public-clients', ...switches })])).toMatchObject(switches);
  });
});

describe('a rule', () => {
  const extras = { pool: 'inbox', foldAliases: true, also: [per(9, 1440)] };
  const below = target({ ...per(3), burst: 2, ...extras });

  describe.each([
    ['in a later layer', (rule: object) => targetOf(layer(below), layer(target(rule)))],
    ['by a later patch', (rule: object) => targetOf(layer(below, target(rule)))],
  ])('replaced %s', (_, replaced) => {
    it('loses its burst, and keeps pool, foldAliases and also', () => {
      expect(replaced(per(4, 15))).toEqual({ ...per(4, 15), enabled: true, ...extras });
    });

    it.each(['pool', 'foldAliases', 'also'])('drops %s for null', (name) => {
      const expected = { ...per(4), enabled: true, ...extras, [name]: undefined };
      expect(replaced({ ...per(4), [name]: null })).toEqual(expected);
    });

    it('takes those that the new one names', () => {
      const named = { ...per(4), pool: 'other', foldAliases: false, also: [per(1, 1)] };
      expect(replaced(named)).toEqual({ ...named, enabled: true });
    });
  });

  it("keeps a preset's pool dropped through later patches", () => {
    const stored = layer({ preset: 'small-site' }, target({ ...per(4), pool: null }), target(per(6)));
    expect(targetOf(stored)).toEqual({ ...per(6), enabled: true });
  });

  it('is turned off by enabled alone, and on again by a later rule', () => {
    const off = layer(target({ enabled: false }));
    expect(targetOf(off)).toEqual({ ...per(5), enabled: false });
    expect(targetOf(off, layer(target(per(2))))).toEqual({ ...per(2), enabled: true });
  });

  it('stays a signal when its threshold changes', () => {
    const { policies } = resolve([layer({ policies: { login: { source: per(50, 5) } } })]);
    expect(policies.login.source).toEqual({ ...per(50, 5), enabled: true, signalOnly: true });
  });
});

describe('null in a patch', () => {
  const other = { dcr: { source: per(1) } };
  const stored = { mode: 'LogOnly', policies: { ...other, 'magic-link': { target: per(1), app: per(2) } } };

  it.each([
    ['a cell', target(null), { ...stored, policies: { ...other, 'magic-link': { app: per(2) } } }],
    ['a policy', cells(null), { ...stored, policies: other }],
    ['all policies', { policies: null }, { mode: 'LogOnly' }],
    ['the mode', { mode: null }, { policies: stored.policies }],
    ['everything', null, {}],
  ])('resets %s', (_, patch, left) => {
    expect(layer(stored, patch)).toEqual(left);
  });

  it('leaves no empty object behind', () => {
    expect(layer(target(per(1)), target(null))).toEqual({});
  });
});

describe('legacy rules', () => {
  const legacy = { magicLink: per(1, 1), bootstrap: per(2, 1) };

  it('are stored, change no cell, and mean LogOnly', () => {
    expect(layer(legacy)).toEqual(legacy);
    expect(resolve([layer(legacy)])).toEqual({
      ...resolve([]),
      mode: 'LogOnly',
      legacyOverridesPresent: true,
    });
  });

  it('yield to an explicit mode', () => {
    expect(resolve([layer(legacy, { mode: 'Enforce' })]).mode).toBe('Enforce');
  });

  it('go one by one with null, and all with clearLegacy', () => {
    expect(layer(legacy, { magicLink: null })).toEqual({ bootstrap: legacy.bootstrap });
    expect(layer(legacy, { clearLegacy: false })).toEqual(legacy);
    expect(layer(legacy, target(per(1)), { clearLegacy: true })).toEqual(target(per(1)));
  });
});

describe('any patches', () => {
  const orNull = <Value>(value: fc.Arbitrary<Value>) => fc.option(value, { freq: 6 });
  const some = (model: Record<string, fc.Arbitrary<unknown>>) =>
    fc.record(Object.fromEntries(Object.entries(model).map(([name, value]) => [name, orNull(value)])), {
      requiredKeys: [],
      noNullPrototype: true,
    });
  const figures = {
    permitLimit: fc.integer({ min: 1, max: 1e9 }),
    windowMinutes: fc.integer({ min: 1, max: 1440 }),
  };
  const limit = fc.record(figures, { noNullPrototype: true });
  const wholeRule = fc.record(
    {
      ...figures,
      burst: figures.permitLimit,
      pool: orNull(fc.constantFrom('a', 'b')),
      also: orNull(fc.array(limit, { maxLength: 2 })),
    },
    { requiredKeys: ['permitLimit', 'windowMinutes'] },
  );
  const rule = fc.oneof(wholeRule, wholeRule, fc.constant({ enabled: false }));
  const policy = some({ source: rule, target: rule, publicClient: rule });
  const patch = some({
    preset: fc.constantFrom(...PRESET_NAMES),
    mode: fc.constantFrom('Enforce', 'LogOnly'),
    sourceAllowlist: fc.subarray(['10.0.0.0/8', '::1']),
    magicLink: limit,
    policies: some({ 'magic-link': policy, 'email-otp': policy }),
  });
  const history = fc.array(patch, { maxLength: 4 });

  it('change nothing when repeated, or when empty', () => {
    fc.assert(
      fc.property(history, patch, (earlier, last) => {
        expect(layer(...earlier, last, last, {}, { policies: {} })).toEqual(layer(...earlier, last));
      }),
      SEEDED,
    );
  });

  it('leave overrides that, taken as one patch, give the same overrides', () => {
    fc.assert(
      fc.property(history, (patches) => {
        expect(layer(layer(...patches))).toEqual(layer(...patches));
      }),
      SEEDED,
    );
  });

  it('are overruled by a later rule, in that cell and no other', () => {
    fc.assert(
      fc.property(history, history, wholeRule, (realm, application, last) => {
        const before = resolve([layer(...realm), layer(...application)]);
        const after = resolve([layer(...realm), layer(...application, target(last))]);
        const { permitLimit, windowMinutes, burst, pool, also } = {
          ...before.policies['magic-link'].target,
          burst: undefined,
          ...last,
        };
        before.policies['magic-link'].target = {
          ...{ permitLimit, windowMinutes, burst, enabled: true },
          ...{ pool: pool ?? undefined, also: also?.length ? also : undefined },
        };
        expect(after).toEqual(before);
      }),
      SEEDED,
    );
  });

  it('give way to the layer below after null', () => {
    const reset = { preset: null, mode: null, sourceAllowlist: null, policies: null, clearLegacy: true };
    fc.assert(
      fc.property(history, history, (realm, application) => {
        expect(resolve([layer(...realm), layer(...application, reset)])).toEqual(resolve([layer(...realm)]));
      }),
      SEEDED,
    );
  });
});
