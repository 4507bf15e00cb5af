import {
  DEVICE,
  isSignedIn,
  NEW_PASSWORD,
  PASSWORD,
  type Person,
  post,
  statusOf,
  useAccounts,
} from '../support/accounts.js';
import { type HttpClient, inParallel, inSequence, tally } from '../support/http-client.js';

const { app, addUser, administer, askFor, browser, guess, logged, login, mailAfter, newAddress, signedIn } =
  useAccounts();
const linkFor = async ({ email }: Person) => (await askFor('forgot-password', email)).parameters;
const reset = (link: object, client = browser(), newPassword = NEW_PASSWORD) =>
  post(client, 'reset-password', { ...link, newPassword });
const loginAnew = (user: Person, client = browser()) => statusOf(login(user, client, NEW_PASSWORD));

describe('a forgotten password', () => {
  it('gets 5 mails for 50 requests, each from a new source', async () => {
    const { email } = await addUser();
    expect(tally(await inParallel(50, () => post(browser(), 'forgot-password', { email })))).toEqual({
      200: 5,
      429: 45,
    });
    expect(await app.mailTo(email)).toHaveLength(5);
  });

  it('silently holds name and address to one ceiling', async () => {
    const { email, userName } = await addUser();
    const answers = await inSequence(10, (n: number) =>
      post(browser(), 'forgot-password', { userName: n % 2 ? email : userName }),
    );
    expect([tally(answers), (await app.mailTo(email)).length]).toEqual([{ 200: 10 }, 5]);
  });

  it('sends nothing to an unknown address', async () => {
    const email = newAddress();
    expect([await statusOf(post(browser(), 'forgot-password', { email })), await app.mailTo(email)]).toEqual([
      200,
      [],
    ]);
  });
});

describe('a reset', () => {
  it('replaces the password, ends sessions and device trust, tells the owner, and does not sign in', async () => {
    const [ann, phone] = [await addUser(), browser()];
    const [laptop, link] = [await signedIn(ann), await linkFor(ann)];
    expect((await mailAfter(ann.email, () => reset(link, phone))).subject).toBe('Your password was reset');
    expect([await isSignedIn(laptop), await isSignedIn(phone)]).toEqual([false, false]);
    expect([await statusOf(login(ann)), await loginAnew(ann)]).toEqual([401, 200]);
    await guess(ann);
    expect(await loginAnew(ann, laptop)).toBe(401);
  });

  it('lets a throttled owner in from that browser, while strangers stay throttled', async () => {
    const [ann, phone] = [await addUser(), browser()];
    await guess(ann, 6, phone);
    await reset(await linkFor(ann), phone);
    expect([await loginAnew(ann, phone), await loginAnew(ann)]).toEqual([200, 401]);
  });

  it("leaves an admin's lock in place", async () => {
    const [ann, phone] = [await addUser(), browser()];
    await administer('lock', ann);
    expect(await statusOf(reset(await linkFor(ann), phone))).toBe(200);
    expect([phone.cookies.has(DEVICE), await loginAnew(ann, phone)]).toEqual([false, 401]);
  });

  it('keeps earlier links valid, and ends all mailed proofs when one is used', async () => {
    const ann = await addUser();
    const [first, second, magic] = [
      await linkFor(ann),
      await linkFor(ann),
      await askFor('magic-link/request', ann.email),
    ];
    expect([await statusOf(reset(first)), await statusOf(reset(second))]).toEqual([200, 400]);
    expect(await statusOf(post(browser(), 'magic-link/login', magic.parameters))).toBe(401);
  });

  it('stays usable after a short password or a wrong user', async () => {
    const [link, bob] = [await linkFor(await addUser()), await addUser()];
    expect(await statusOf(reset(link, browser(), 'short'))).toBe(400);
    expect([await statusOf(reset({ ...link, userId: bob.id })), await statusOf(reset(link))]).toEqual([
      400, 200,
    ]);
  });

  it('gives a passwordless user a password, and proves the address', async () => {
    const [ann, phone] = [await addUser({ password: undefined, emailVerified: false }), browser()];
    await reset(await linkFor(ann));
    await loginAnew(ann, phone);
    expect((await phone.get('/api/account/me')).body.emailVerified).toBe(true);
  });
});

describe('a change of password', () => {
  const change = (client: HttpClient, currentPassword = PASSWORD) =>
    statusOf(post(client, 'change-password', { currentPassword, newPassword: NEW_PASSWORD }));

  it('keeps this session, ends the others and any reset link, and tells the owner', async () => {
    const ann = await addUser();
    const [laptop, phone, link] = [await signedIn(ann), await signedIn(ann), await linkFor(ann)];
    expect((await mailAfter(ann.email, () => change(laptop))).subject).toBe('Your password was changed');
    expect([await isSignedIn(laptop), await isSignedIn(phone), await statusOf(reset(link))]).toEqual([
      true,
      false,
      400,
    ]);
    expect([await statusOf(login(ann)), await loginAnew(ann)]).toEqual([401, 200]);
    expect(await logged({ userId: ann.id, eventType: 'account.password_changed' })).toHaveLength(1);
  });

  it.each([
    ['device', 10],
    ['untrusted', 5],
  ])('counts a wrong current password in the %s bucket of login', async (bucket, limit) => {
    const ann = await addUser();
    const laptop = await signedIn(ann);
    if (bucket === 'untrusted') laptop.cookies.delete(DEVICE);
    await inSequence(limit, () => change(laptop, 'wrong'));
    expect([await change(laptop), await statusOf(login(ann, laptop))]).toEqual([401, 401]);
  });
});
