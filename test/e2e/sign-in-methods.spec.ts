import type { HttpClient } from '../support/http-client.js';
import { addPerson, type Person, post, whoIs } from '../support/people.js';
import { useApp } from '../support/test-app.js';
import { useUpstream } from '../support/upstream.js';

const app = useApp({}, 'all');
const upstream = useUpstream(app);

type Step = (person: Person, browser: HttpClient) => Promise<{ headers: any }>;

const FIRST: Record<string, Step> = {
  password: (person, browser) => person.login(browser),
  code: async ({ email, mailFrom }, browser) =>
    post(browser, 'passwordless-otp/login', {
      email,
      code: (await mailFrom('passwordless-otp/request')).code,
    }),
  'magic link': async (person, browser) =>
    post(browser, 'magic-link/login', (await person.mailFrom('magic-link/request')).parameters),
  'unlock link': async (person, browser) =>
    post(browser, 'magic-link/login', (await person.unlockMail()).parameters),
  provider: (person, browser) => upstream.signIn(browser, person.claims),
  passkey: (person, browser) => person.enrolPasskey().then(() => person.usePasskey(browser)),
};

/** Each enrols a second factor, and gives the step that presents it. */
const SECOND: Record<string, (person: Person) => Promise<Step | void>> = {
  nothing: () => Promise.resolve(),
  async totp(person) {
    await person.enrolTotp();
    return (_, browser) => post(browser, 'mfa/login', { code: person.code() });
  },
  async 'recovery code'(person) {
    const [code] = await person.enrolTotp();
    return (_, browser) => post(browser, 'mfa/login', { code });
  },
  async mail(person) {
    await person.enrolMail();
    return async (_, browser) =>
      post(browser, 'email-otp/login', {
        code: (await person.mailFrom('email-otp/login/request', browser)).code,
      });
  },
};

const deviceCookie = ({ headers }: { headers: any }) =>
  headers['set-cookie']?.find((line: string) => line.startsWith('Modgud.Device='));

describe('every way of signing in sets the device cookie, and none gets round a second factor', () => {
  it.each([
    ...Object.keys(FIRST).map((first) => ({ first, second: 'nothing', due: false })),
    ...['password', 'code', 'magic link', 'unlock link', 'provider'].map((first) => ({
      first,
      second: 'totp',
      due: true,
    })),
    { first: 'password', second: 'recovery code', due: true },
    ...['password', 'provider'].map((first) => ({ first, second: 'mail', due: true })),
    ...['code', 'magic link', 'unlock link', 'passkey'].map((first) => ({
      first,
      second: 'mail',
      due: false,
    })),
    { first: 'passkey', second: 'totp', due: false },
  ])('$first, with $second enrolled (due: $due)', async ({ first, second, due }) => {
    const [person, browser] = [await addPerson(app), app.client()];
    const finish = await SECOND[second](person);
    let answer = await FIRST[first](person, browser);
    if (due) {
      expect([...browser.cookies.keys()]).toEqual(['Modgud.Mfa']);
      expect(await whoIs(browser)).toBeUndefined();
      answer = await finish!(person, browser);
    }
    expect([...browser.cookies.keys()].sort()).toEqual(['Modgud.Auth', 'Modgud.Device']);
    expect(deviceCookie(answer).split('; ')).toEqual(
      expect.arrayContaining(['HttpOnly', 'SameSite=Lax', `Max-Age=${90 * 86_400}`]),
    );
    expect(await whoIs(browser)).toBe(person.email);
    expect((await browser.get('/api/account/devices')).body.items).toHaveLength(2);
  });

  it('an invitation', async () => {
    const email = 'first@acme.example';
    await app.create('realms', { slug: 'acme', domains: ['acme.test'], initialAdmin: { email } });
    const [{ parameters }] = await app.mailTo(email);
    const browser = app.client({ host: 'acme.test' });
    expect(
      deviceCookie(await post(browser, 'bootstrap-admin', { ...parameters, password: 'correct horse' })),
    ).toBeDefined();
    expect(await whoIs(browser)).toBe(email);
  });

  it('a reset gives no cookie to a user with an authenticator app, which stays due', async () => {
    const [person, browser] = [await addPerson(app), app.client()];
    await person.enrolTotp();
    expect((await person.reset(browser)).status).toBe(200);
    expect([...browser.cookies.keys()]).toEqual([]);
    expect((await person.login(browser)).body).toEqual({ requiresMfa: true, mfaMethods: ['totp'] });
  });
});
