import fc from 'fast-check';
import { ValidationError } from '#kernel';
import { parseLimitsPatch } from './parse-patch.js';

const good = { permitLimit: 3, windowMinutes: 15 };

function faultPaths(patch: unknown) {
  try {
    parseLimitsPatch(patch);
    return [];
  } catch (error) {
    if (!(error instanceof ValidationError)) throw error;
    return Object.keys(error.details);
  }
}

describe('a patch of the limits', () => {
  it.each<[unknown, string]>([
    [{ ...good, permitLimit: 0 }, '.permitLimit'],
    [{ ...good, permitLimit: 1e9 + 1 }, '.permitLimit'],
    [{ ...good, permitLimit: 1.5 }, '.permitLimit'],
    [{ ...good, permitLimit: 'many' }, '.permitLimit'],
    [{ ...good, permitLimit: null }, '.permitLimit'],
    [{ ...good, windowMinutes: 0 }, '.windowMinutes'],
    [{ ...good, windowMinutes: 1441 }, '.windowMinutes'],
    [{ permitLimit: 3 }, '.windowMinutes'],
    [{ enabled: false, permitLimit: 3 }, '.windowMinutes'],
    [{ ...good, burst: 0 }, '.burst'],
    [{ ...good, enabled: 'no' }, '.enabled'],
    [{ ...good, pool: '' }, '.pool'],
    [{ ...good, pool: 'a/b' }, '.pool'],
    [{ ...good, foldAliases: 1 }, '.foldAliases'],
    [{ ...good, brust: 2 }, '.brust'],
    [{ ...good, signalOnly: true }, ''],
    [{ ...good, also: good }, '.also'],
    [{ ...good, also: [good, good, good] }, '.also'],
    [{ ...good, also: [good, { permitLimit: 1 }] }, '.also.1.windowMinutes'],
    [{ ...good, also: [{ ...good, also: [] }] }, '.also.0.also'],
    [{ ...good, also: [{ enabled: false }] }, '.also.0'],
    [{ ...good, also: [null] }, '.also.0'],
    ['5/60', ''],
    [[], ''],
  ])('refuses the rule %j at "%s", and nowhere else', (target, path) => {
    expect(faultPaths({ policies: { 'magic-link': { target } } })).toEqual([
      `authRateLimits.policies.magic-link.target${path}`,
    ]);
  });

  it.each<[string, string, object, string]>([
    ['magic-link', 'device', good, ''],
    ['magic-link', 'sourceRegistration', good, ''],
    ['magic-link', 'mailbox', good, ''],
    ['dcr', 'publicClient', good, ''],
    ['magic-link', 'source', { ...good, foldAliases: true }, '.foldAliases'],
    ['login', 'source', { enabled: false }, ''],
    ['login', 'source', { ...good, signalOnly: false }, ''],
    ['login', 'source', { ...good, burst: 2 }, ''],
    ['second-factor', 'target', { enabled: false }, ''],
    ['second-factor', 'device', { ...good, enabled: false }, ''],
    // Pooled with a mail policy, these would let a 429 tell whether an account exists.
    ['login', 'target', { ...good, pool: 'mail' }, '.pool'],
    ['login', 'source', { ...good, also: [{ ...good, pool: 'mail' }] }, '.also.0.pool'],
    ['unlock-mail', 'app', { ...good, pool: 'mail' }, '.pool'],
  ])('refuses %s.%s set to %j', (policy, dimension, rule, path) => {
    expect(faultPaths({ policies: { [policy]: { [dimension]: rule } } })).toEqual([
      `authRateLimits.policies.${policy}.${dimension}${path}`,
    ]);
  });

  it.each<[object, string]>([
    [{ preset: 'huge' }, 'preset'],
    [{ mode: 'Off' }, 'mode'],
    [{ policies: [] }, 'policies'],
    [{ policies: { magiclink: {} } }, 'policies.magiclink'],
    [JSON.parse('{"policies":{"__proto__":{}}}'), 'policies.__proto__'],
    [{ sourceAllowlist: '10.0.0.1' }, 'sourceAllowlist'],
    [{ sourceAllowlist: ['10.0.0.1', '10.0.0.0/33'] }, 'sourceAllowlist.1'],
    [{ sourceAllowlist: [null] }, 'sourceAllowlist.0'],
    [{ protocolErrorStyle: 'loud' }, 'protocolErrorStyle'],
    [{ publicClientsBySource: 'yes' }, 'publicClientsBySource'],
    [{ clearLegacy: 1 }, 'clearLegacy'],
    [{ magicLink: { permitLimit: -1 } }, 'magicLink.permitLimit'],
    [{ mod: 'LogOnly' }, 'mod'],
    [{ budgetLanes: { anyone: { toString: 1, valueOf: 1 } } }, 'budgetLanes.anyone'],
  ])('refuses %j', (patch, path) => {
    expect(faultPaths(patch)).toEqual([`authRateLimits.${path}`]);
  });

  it('names all faults at once', () => {
    expect(faultPaths({ preset: 1, mode: 2, policies: { dcr: { app: {} } } })).toEqual([
      'authRateLimits.preset',
      'authRateLimits.mode',
      'authRateLimits.policies.dcr.app.permitLimit',
      'authRateLimits.policies.dcr.app.windowMinutes',
    ]);
  });

  it.each([
    { permitLimit: 1, windowMinutes: 1, burst: 1 },
    { permitLimit: 1e9, windowMinutes: 1440, burst: 1e9, also: [good, good] },
  ])('takes the extremes %j', (app) => {
    expect(parseLimitsPatch({ policies: { dcr: { app } } })).toEqual({ policies: { dcr: { app } } });
  });

  it('takes any JSON in any field of a rule, or refuses it under that rule', () => {
    const field = fc.constantFrom('permitLimit', 'windowMinutes', 'burst', 'enabled', 'pool', 'also');
    fc.assert(
      fc.property(field, fc.jsonValue(), (name, value) => {
        const paths = faultPaths({ policies: { dcr: { app: { ...good, [name]: value } } } });
        expect(paths.filter((path) => !path.startsWith(`authRateLimits.policies.dcr.app.${name}`))).toEqual(
          [],
        );
      }),
      { seed: 3, numRuns: 500 },
    );
  });
});
