import { DAY, HOUR, MINUTE } from '#kernel';
import { NEW_PASSWORD, PASSWORD, post, statusOf, useAccounts } from '../support/accounts.js';
import { inParallel, tally } from '../support/http-client.js';
import { per } from '../support/limits.js';

const { app, addUser, askFor, browser, invite, limit, mailAfter, newAddress, signedIn, unlockMailFor } =
  useAccounts();

interface Issued {
  mail: any;
  fields?: object;
  host?: string;
}

async function code(email: string): Promise<Issued> {
  // So that all 20 reach the code, and none is turned away by the limit before it.
  await limit({ 'email-otp': { target: per(20, 1) } });
  const mail = await askFor('passwordless-otp/request', email);
  return { mail, fields: { email, code: mail.code } };
}

const CODE = { path: 'passwordless-otp/login', refusal: 400, lifetime: 10 * MINUTE };
const CODES = [
  { name: 'a sign-in code', ...CODE, issue: async () => code((await addUser()).email) },
  { name: 'a code that signs up', ...CODE, issue: () => code(newAddress()) },
];
const LINKS = [
  {
    name: 'a magic link',
    path: 'magic-link/login',
    refusal: 401,
    lifetime: 15 * MINUTE,
    issue: async () => ({ mail: await askFor('magic-link/request', (await addUser()).email) }),
  },
  {
    name: 'an unlock link',
    path: 'magic-link/login',
    refusal: 401,
    lifetime: HOUR,
    issue: async () => ({ mail: await unlockMailFor(await addUser()) }),
  },
  {
    name: 'a sign-up link',
    path: 'register/verify-email',
    refusal: 400,
    lifetime: DAY,
    issue: async () => ({
      mail: await askFor('register', newAddress(), { password: PASSWORD }),
      fields: { password: PASSWORD },
    }),
  },
  {
    name: 'a reset link',
    path: 'reset-password',
    refusal: 400,
    lifetime: HOUR,
    issue: async () => ({
      mail: await askFor('forgot-password', (await addUser()).email),
      fields: { newPassword: NEW_PASSWORD },
    }),
  },
  {
    name: 'a verification link',
    path: 'email/verify',
    refusal: 400,
    lifetime: DAY,
    async issue() {
      const user = await addUser({ emailVerified: false });
      return {
        mail: await mailAfter(user.email, async () => post(await signedIn(user), 'email/send-verification')),
      };
    },
  },
  {
    name: 'an invitation',
    path: 'bootstrap-admin',
    refusal: 400,
    lifetime: 7 * DAY,
    issue: async () => ({ ...(await invite()), fields: { password: PASSWORD } }),
  },
];

const redeem = (path: string, { mail, fields, host }: Issued) =>
  post(browser({ host }), path, { ...mail.parameters, ...fields });

describe.each([...CODES, ...LINKS])('$name', ({ path, refusal, lifetime, issue }) => {
  it('works once when redeemed 20 times at once', async () => {
    const issued = await issue();
    const answers = await inParallel(20, () => redeem(path, issued));
    expect(tally(answers)).toEqual({ 200: 1, [refusal]: 19 });
    expect(new Set(answers.map(({ text }) => text)).size).toBe(2);
  });

  it(`lasts ${lifetime / MINUTE} minutes`, async () => {
    const [first, second] = [await issue(), await issue()];
    app.clock.advance(lifetime - 1);
    expect(await statusOf(redeem(path, first))).toBe(200);
    app.clock.advance(1);
    expect(await statusOf(redeem(path, second))).toBe(refusal);
  });
});

it.each(LINKS)("$name survives a mail scanner's HEAD and GET", async ({ path, issue }) => {
  const issued: Issued = await issue();
  const { host, pathname, search } = issued.mail.url;
  const scanner = browser({ host });
  for (const method of ['HEAD', 'GET'])
    expect(await statusOf(scanner.send(method, pathname + search))).toBe(200);
  expect([scanner.cookies.size, await statusOf(redeem(path, issued))]).toEqual([0, 200]);
});

it.each(LINKS)('$name opens no other route, and no other realm', async ({ path, refusal, issue }) => {
  const issued: Issued = await issue();
  const fields = { userId: 'nobody', ...issued.mail.parameters, password: PASSWORD, newPassword: PASSWORD };
  for (const other of LINKS.filter((link) => link.path !== path)) {
    expect(await statusOf(redeem(other.path, { ...issued, fields }))).toBe(other.refusal);
  }
  expect(await statusOf(redeem(path, { ...issued, host: (await invite()).host }))).toBe(refusal);
  expect(await statusOf(redeem(path, issued))).toBe(200);
});
