// oidc-provider on its own, with its memory adapter, at the same paths as Gjallar.
import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import Provider from 'oidc-provider';
import { offer } from './agent.js';

const { PORT, CLIENT_ID, CLIENT_SECRET } = process.env;
const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });

const provider = new Provider(`http://localhost:${PORT}`, {
  clients: [
    {
      client_id: CLIENT_ID,
      client_secret: CLIENT_SECRET,
      grant_types: ['client_credentials'],
      response_types: [],
      redirect_uris: [],
    },
  ],
  jwks: { keys: [privateKey.export({ format: 'jwk' })] },
  routes: { token: '/connect/token', introspection: '/connect/introspect', jwks: '/.well-known/jwks' },
  ttl: { ClientCredentials: 900 },
  features: {
    devInteractions: { enabled: false },
    clientCredentials: { enabled: true },
    introspection: { enabled: true, allowedPolicy: () => true },
    resourceIndicators: {
      enabled: true,
      getResourceServerInfo: (_ctx, audience) => ({ audience, scope: 'read', accessTokenFormat: 'jwt' }),
    },
  },
});
await once(provider.listen(PORT, '127.0.0.1'), 'listening');
offer({});
