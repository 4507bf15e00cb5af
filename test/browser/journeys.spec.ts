import type { Page } from 'playwright-core';
import { press, useChromium } from '../support/browser.js';
import { describeWith } from '../support/needs.js';
import { addPerson, type Person, post } from '../support/people.js';
import { useApp } from '../support/test-app.js';
import { useUpstream } from '../support/upstream.js';

describeWith(['chromium'], 'the hosted pages', () => {
  const app = useApp({}, 'all');
  const upstream = useUpstream(app);
  const open = useChromium();
  const openLogin = () => open(`http://localhost:${app.port}/login`);
  const signedInAs = async (page: Page) => (await page.getByText(/^as \S+@/).textContent())?.slice(3);

  async function signIn(page: Page, { email, password }: Pick<Person, 'email' | 'password'>) {
    await page.getByLabel('User name or').fill(email);
    await page.getByLabel('Password').fill(password);
    await press(page, 'Sign in');
  }

  it('enrol a passkey, and sign in with it', async () => {
    const [ann, page] = [await addPerson(app), await openLogin()];
    const devTools = await page.context().newCDPSession(page);
    await devTools.send('WebAuthn.enable');
    await devTools.send('WebAuthn.addVirtualAuthenticator', {
      options: {
        protocol: 'ctap2',
        transport: 'internal',
        hasResidentKey: true,
        hasUserVerification: true,
        isUserVerified: true,
      },
    });
    await signIn(page, ann);
    await press(page, 'Add a passkey');
    expect(await page.locator('p[role]').textContent()).toBe('The passkey has been added.');
    await press(page, 'Add a passkey');
    expect(await page.getByRole('alert').textContent()).toBe(
      'This device already has a passkey for your account.',
    );

    await ann.enrolTotp();
    await press(page, 'Sign out');
    await press(page, 'Use a passkey');
    expect(await signedInAs(page)).toBe(ann.email);
  });

  it('finish a sign-up in another browser, which must bring the password', async () => {
    const nia = { email: 'nia@example.org', password: 'correct horse' };
    await app.admin();
    await post(app.client(), 'register', nia);
    const page = await open((await app.mailTo(nia.email))[0].url.href);
    await press(page, 'Create my account');
    expect(await page.getByRole('alert').textContent()).toMatch(/password/i);
    await page.getByLabel('Password').fill(nia.password);
    await press(page, 'Create my account');
    await page.waitForURL('**/login');
    await signIn(page, nia);
    expect(await signedInAs(page)).toBe(nia.email);
  });

  it('verify an address on the click, and not before', async () => {
    const ann = await addPerson(app, { emailVerified: false });
    const isVerified = async () =>
      (await app.sql('SELECT email_verified FROM account WHERE id = $1', [ann.id]))[0].email_verified;
    const page = await open((await ann.mailFrom('email/send-verification', ann.laptop)).url.href);
    expect(await isVerified()).toBe(false);
    await press(page, 'Verify my address');
    expect(await page.getByRole('status').textContent()).toBe('Your address is verified.');
    expect(await isVerified()).toBe(true);
  });

  it('reset a forgotten password', async () => {
    const [{ email }, page] = [await addPerson(app), await openLogin()];
    await page.getByRole('link', { name: 'Forgot your password?' }).click();
    await page.waitForURL('**/forgot-password');
    await page.getByLabel('User name or').fill(email);
    await press(page, 'Mail me a reset link');
    await page.getByRole('status').waitFor();
    await page.goto((await app.mailTo(email))[0].url.href);
    await page.getByLabel('Password').fill('another horse');
    await press(page, 'Save');
    await page.waitForURL('**/login');
    await signIn(page, { email, password: 'another horse' });
    expect(await signedInAs(page)).toBe(email);
  });

  it("accept the invitation to be a realm's first admin", async () => {
    const email = 'first@acme.example';
    // Chromium resolves every name under localhost to loopback.
    await app.create('realms', { slug: 'acme', domains: ['acme.localhost'], initialAdmin: { email } });
    const page = await open((await app.mailTo(email))[0].url.href);
    await page.getByLabel('Password').fill('correct horse');
    await press(page, 'Accept');
    expect(await signedInAs(page)).toBe(email);
  });

  it('ask for the second factor after a magic link, and keep the return URL', async () => {
    const ann = await addPerson(app);
    await ann.enrolTotp();
    await post(app.client(), 'magic-link/request', { email: ann.email, returnUrl: '/api/account/me' });
    const page = await open((await app.mailTo(ann.email)).find(({ url }) => url).url.href);
    await press(page, 'Sign in');
    await page.waitForURL('**/second-factor?*');
    await page.getByLabel('authenticator app').fill(ann.wrongCode()!);
    await press(page, 'Verify');
    expect(await page.getByRole('alert').textContent()).toContain('The code is wrong');
    await page.getByLabel('authenticator app').fill(ann.code());
    await press(page, 'Verify');
    await page.waitForURL('**/api/account/me');
    expect(await page.textContent('body')).toContain(ann.email);
  });

  it('sign in through a provider, and then with the mailed second factor', async () => {
    const [ann, page] = [await addPerson(app), await openLogin()];
    await ann.enrolMail();
    upstream.person = ann.claims;
    await page.getByRole('link', { name: 'Continue with Corp' }).click();
    await page.waitForURL('**/second-factor?*');
    await press(page, 'Mail me a code');
    await page.getByRole('status').waitFor();
    await page
      .getByLabel('Code from the mail')
      .fill((await app.mailTo(ann.email)).find(({ code }) => code).code);
    await press(page, 'Verify the mailed code');
    expect(await signedInAs(page)).toBe(ann.email);
  });
});
