import { DAY } from '#kernel';
import { bodyOf } from './deployment.js';
import { type HttpClient, inSequence } from './http-client.js';
import { loopback } from './network.js';
import { useApp } from './test-app.js';

export const PASSWORD = 'correct horse';
export const NEW_PASSWORD = 'battery staple';
export const DEVICE = 'Modgud.Device';

export interface Person {
  id: string;
  email: string;
  userName: string;
}

export const post = (client: HttpClient, path: string, body?: object) =>
  client.post(`/api/account/${path}`, body);

export const statusOf = async (answer: Promise<{ status: number }>) => (await answer).status;

export const isSignedIn = async (client: HttpClient) =>
  (await statusOf(client.get('/api/account/me'))) === 200;

/** One app for many tests, each of which starts with default settings and free counters, and makes its own users. */
export function useAccounts(environment: Record<string, string> = {}) {
  const app = useApp(environment, 'all');
  let serial = 0;

  beforeEach(async () => {
    await app.mailTo('');
    app.clock.advance(DAY);
    await app.patchSettings({ authRateLimits: null, selfRegistration: null });
  });

  /** With no cookies, at an address of its own. */
  const browser = (options: { host?: string; headers?: object } = {}) =>
    app.client({ from: loopback(serial++), ...options });
  const newAddress = () => `person${serial++}@example.org`;
  const login = ({ email }: { email: string }, client = browser(), password = PASSWORD) =>
    post(client, 'login', { email, password });

  /** The one mail that a request causes. */
  async function mailAfter(email: string, request: () => Promise<unknown>) {
    const before = (await app.mailTo(email)).length;
    await request();
    const mails = (await app.mailTo(email)).slice(before);
    expect(mails).toHaveLength(1);
    return mails[0];
  }

  const guess = (user: { email: string }, count = 5, client = browser()) =>
    inSequence(count, async () => expect(await statusOf(login(user, client, 'wrong'))).toBe(401));

  return {
    app,
    browser,
    newAddress,
    login,
    guess,
    mailAfter,

    addUser(fields: object = {}): Promise<Person> {
      const email = newAddress();
      const userName = email.split('@')[0];
      return app.create('users', { email, userName, password: PASSWORD, emailVerified: true, ...fields });
    },

    async signedIn(user: { email: string }, client = browser()) {
      bodyOf(await login(user, client));
      return client;
    },

    /** Asks on a route that takes an address, and returns the mail. */
    askFor: (path: string, email: string, fields: object = {}, client = browser()) =>
      mailAfter(email, async () => bodyOf(await post(client, path, { email, ...fields }))),

    unlockMailFor: (user: Person) => mailAfter(user.email, () => guess(user)),

    limit: (policies: object) => app.patchSettings({ authRateLimits: { policies } }),

    async administer(action: 'lock' | 'unlock', { id }: Person) {
      return bodyOf(await (await app.admin()).post(`/api/admin/users/${id}/${action}`));
    },

    async logged(filter: Record<string, string>): Promise<any[]> {
      const query = new URLSearchParams({ pageSize: '100', ...filter });
      return bodyOf(await (await app.admin()).get(`/api/admin/auth-log?${query}`)).items;
    },

    /** A further realm, and the mail that invites its first admin. */
    async invite() {
      const [slug, email] = [`realm-${serial++}`, newAddress()];
      const host = `${slug}.test`;
      const mail = await mailAfter(email, () =>
        app.create('realms', { slug, domains: [host], initialAdmin: { email } }),
      );
      return { host, email, mail };
    },
  };
}
