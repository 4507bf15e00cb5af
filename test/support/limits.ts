import { DAY } from '#kernel';
import { basic, inSequence } from './http-client.js';
import { useApp } from './test-app.js';

export const per = (permitLimit: number, windowMinutes = 60) => ({ permitLimit, windowMinutes });

export const statuses = (answers: { status: number }[]) => answers.map(({ status }) => status);

interface Asking {
  /** By default an address that no other request names. */
  email?: string;
  from?: string;
  host?: string;
  headers?: object;
}

/** One app for many tests, each of which starts with no counters and no overrides, and the requests they make. */
export function useLimiter(environment: Record<string, string> = {}) {
  const app = useApp(environment, 'all');
  let serial = 0;

  beforeEach(async () => {
    await app.mailTo('');
    app.smtp.received.length = 0;
    // This also ends the refusals that the process remembers.
    app.clock.advance(DAY);
    await app.patchSettings({ authRateLimits: null });
    await app.sql('DELETE FROM modgud_auth_rate_limit');
  });

  const asker =
    (path: string) =>
    ({ email = `someone${serial++}@example.org`, ...caller }: Asking = {}) =>
      app.client(caller).post(`/api/account/${path}/request`, { email });
  const askLink = asker('magic-link');

  return {
    app,
    askLink,
    askCode: asker('passwordless-otp'),

    /** Asks for links in turn. For each: `ok`, the dimension that refused it, or the error. */
    outcomes: (...requests: Asking[]) =>
      inSequence(requests.length, async (index: number) => {
        const { status, body } = await askLink(requests[index]);
        return status === 200 ? 'ok' : (body.dimension ?? body.error);
      }),

    limitLinks: (cells: object, rest: object = {}) =>
      app.patchSettings({ authRateLimits: { policies: { 'magic-link': cells }, ...rest } }),

    counterNames: async () =>
      (await app.sql('SELECT name FROM modgud_auth_rate_limit ORDER BY name')).map(({ name }) => name),

    async mailCount() {
      await app.mailTo('');
      return app.smtp.received.length;
    },

    async addClient(fields: object = {}) {
      const clientId = `client-${serial++}`;
      const { clientSecret } = await app.create('oauth/clients', {
        clientId,
        clientType: 'confidential',
        ...fields,
      });
      const headers = basic(clientId, clientSecret);
      const forwarding = (address: string | string[]) => ({
        headers: { ...headers, 'modgud-forwarded-for': address },
      });
      return { clientId, clientSecret, headers, forwarding };
    },

    async addApplication(authRateLimits: object = {}) {
      const slug = `app-${serial++}`;
      const { id } = await app.create('apps', { slug, domains: [`${slug}.test`] });
      const path = `/api/admin/apps/${id}/settings`;
      expect((await (await app.admin()).patch(path, { authRateLimits })).status).toBe(200);
      return { id, path, host: `${slug}.test` };
    },
  };
}
