import { press, useChromium } from '../support/browser.js';
import { describeWith } from '../support/needs.js';
import { useApp } from '../support/test-app.js';

describeWith(['chromium'], 'in a browser', () => {
  const app = useApp();
  const open = useChromium();
  const email = 'ann@example.org';

  it('the set-up link creates the admin, who then signs in', async () => {
    const page = await open(`http://localhost:${app.port}/install?token=install-token`);
    await page.getByLabel('User name').fill('ann');
    await page.getByLabel('E-mail address').fill(email);
    await page.getByLabel('Password').fill('correct horse');
    await press(page, 'Finish set-up');
    await page.waitForURL('**/login');

    await page.getByLabel('User name or').fill('ann');
    await page.getByLabel('Password').fill('correct horse');
    await press(page, 'Sign in');
    expect(await page.getByText(email).textContent()).toContain(`as ${email}`);
  });

  it('a click on the mailed link signs in once, and goes on to the return URL', async () => {
    await app.create('users', { email });
    await app.client().post('/api/account/magic-link/request', { email, returnUrl: '/api/account/me' });
    const [{ url }] = await app.mailTo(email);

    const page = await open(url.href);
    await press(page, 'Sign in');
    await page.waitForURL('**/api/account/me');
    expect(await page.textContent('body')).toContain(email);

    const again = await open(url.href);
    await press(again, 'Sign in');
    expect(await again.getByRole('alert').textContent()).toBe('This link has expired or has been used.');
  });
});
