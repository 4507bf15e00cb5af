import { parseDeploymentLimits } from './deployment-limits.js';
import { resolveLimits } from './resolve.js';

function limitsFrom(variables: Record<string, string>) {
  const { limits, faults } = parseDeploymentLimits(variables);
  expect(faults).toEqual([]);
  return resolveLimits(limits, []);
}
const per = (permitLimit: number, windowMinutes: number) => ({ permitLimit, windowMinutes, enabled: true });

describe('limits in the environment', () => {
  it.each([
    ['LIMIT_MAGIC_LINK_TARGET', '3/15', 'magic-link.target', per(3, 15)],
    ['LIMIT_NATIVE_OTP_SOURCE', '900/60b30', 'native-otp.source', { ...per(900, 60), burst: 30 }],
    ['LIMIT_NATIVE_OTP_SOURCE', '900/60 b30', 'native-otp.source', { ...per(900, 60), burst: 30 }],
    ['LIMIT_NATIVE_OTP_SOURCE', '900/60', 'native-otp.source', per(900, 60)],
    ['LIMIT_NATIVE_OTP_TARGET', 'off', 'native-otp.target', { ...per(5, 60), enabled: false }],
    ['LIMIT_NATIVE_OTP_SOURCE_REGISTRATION', '2/5', 'native-otp.sourceRegistration', per(2, 5)],
    ['LIMIT_NATIVE_OTP_SOURCEREGISTRATION', '2/5', 'native-otp.sourceRegistration', per(2, 5)],
    ['LIMIT_OAUTH_TOKEN_PUBLIC_CLIENT', '30/1', 'oauth-token.publicClient', per(30, 1)],
    ['LIMIT_SECOND_FACTOR_MAIL_TARGET', '2/5', 'second-factor-mail.target', per(2, 5)],
  ])('reads %s=%s', (name, text, cell, rule) => {
    expect(limitsFrom({ [name]: text }).policies).toHaveProperty(cell, rule);
  });

  it('sets the three counts of small-site', () => {
    const { policies } = limitsFrom({
      LIMIT_PRESET: 'small-site',
      THROTTLE_IP_BURST_LIMIT: '7',
      THROTTLE_IP_HOURLY_LIMIT: '70',
      THROTTLE_EMAIL_LIMIT: '2',
    });
    expect(policies['password-reset']).toMatchObject({
      source: { ...per(7, 1), also: [{ permitLimit: 70, windowMinutes: 60 }] },
      target: per(2, 15),
    });
  });

  it('leaves other presets alone with those counts', () => {
    expect(limitsFrom({ THROTTLE_EMAIL_LIMIT: '2' })).toEqual(limitsFrom({}));
  });

  it.each([
    ['LIMIT_PRESET', 'huge', 'small-site'],
    ['LIMIT_MAGIC_LINK_TARGT', '3/15', 'LIMIT_MAGIC_LINK_TARGET'],
    ['LIMIT_MAGIC_LINK_DEVICE', '3/15', 'names no cell'],
    ['LIMIT_MAGIC_LINK_TARGET', '3', '5/60'],
    ['LIMIT_MAGIC_LINK_TARGET', '-3/15', '5/60'],
    ['LIMIT_MAGIC_LINK_TARGET', '0/15', 'permitLimit'],
    ['LIMIT_MAGIC_LINK_TARGET', '3/1441', 'windowMinutes'],
    ['LIMIT_MAGIC_LINK_TARGET', '3/15b0', 'burst'],
    ['LIMIT_LOGIN_SOURCE', 'off', 'cannot be turned off'],
    ['LIMIT_SECOND_FACTOR_TARGET', 'off', 'cannot be turned off'],
    ['THROTTLE_EMAIL_LIMIT', '0', 'must be'],
    ['THROTTLE_IP_BURST_LIMIT', '1e3', 'must be'],
  ])('refuses %s=%s by name', (name, text, hint) => {
    expect(parseDeploymentLimits({ [name]: text }).faults).toEqual([
      expect.stringMatching(`^${name}.*${hint}`),
    ]);
  });

  it('lists all faults at once', () => {
    const variables = { LIMIT_PRESET: 'x', LIMIT_DCR_APP: 'x', THROTTLE_EMAIL_LIMIT: 'x' };
    expect(parseDeploymentLimits(variables).faults).toHaveLength(3);
  });
});
