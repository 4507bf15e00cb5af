import { parseConfig } from '#config';
import { checkProxy } from './check-proxy.js';

const PROXIED = {
  PUBLIC_URL: 'https://id.example.org',
  PROXY_ALLOWED_NETWORKS: '10.0.0.0/8',
  CLIENT_ADDRESS_HEADER: 'x-forwarded-for',
};

describe('the proxy check', () => {
  it.each([{}, { PUBLIC_URL: 'http://[::1]:3000' }, PROXIED])(
    'finds nothing wrong with %j',
    (environment) => {
      expect(checkProxy(parseConfig(environment).config)).toMatchObject([{ status: 'ok' }]);
    },
  );

  it.each([
    [{ ...PROXIED, PROXY_ALLOWED_NETWORKS: '0.0.0.0/0' }, 'fault', 'only the addresses of your proxies'],
    [{ PUBLIC_URL: PROXIED.PUBLIC_URL }, 'warning', 'CLIENT_ADDRESS_HEADER'],
    [{ PROXY_ALLOWED_NETWORKS: '10.0.0.1' }, 'warning', 'CLIENT_ADDRESS_HEADER'],
    [{ PUBLIC_URL: 'http://id.example.org' }, 'warning', 'TLS'],
    [{ HOST: '0.0.0.0' }, 'warning', 'Set PUBLIC_URL'],
  ])('has a cure for %j', (environment, status, cure) => {
    expect(checkProxy(parseConfig(environment).config)).toMatchObject([
      { status, cure: expect.stringContaining(cure) },
    ]);
  });
});
