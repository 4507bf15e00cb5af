import { DAY, MINUTE } from '#kernel';
import { press } from '../support/browser.js';
import { faultAt, field, fill, follow, shows, submit } from '../support/console-actions.js';
import { probesOf, useConsole } from '../support/console.js';
import { ADMIN } from '../support/deployment.js';
import { describeWith } from '../support/needs.js';
import { useApp } from '../support/test-app.js';

describeWith(['chromium'], 'the admin console', () => {
  const app = useApp({}, 'all');
  const open = useConsole(app);
  const { read } = probesOf(app);

  it('does not ask for a sign-in again after "Not now", until the admin does something', async () => {
    const page = await open('/users');
    const dialog = page.getByRole('dialog', { name: 'Your session has ended' });
    await page.clock.install();
    await follow(page, 'Overview');
    app.clock.advance(DAY);
    await page.clock.fastForward(5000);
    await dialog.waitFor();
    await page.clock.pauseAt(Date.now() + MINUTE);
    await page.evaluate(() => fetch('/api/account/me'));
    await press(page, 'Not now');

    const asked: string[] = [];
    page.on('request', (request) => asked.push(new URL(request.url()).pathname));
    await page.clock.runFor(20_000);
    // Whatever a poll had sent would be on record before this is answered.
    await page.evaluate(() => fetch('/health/ready'));
    expect([asked, await dialog.count()]).toEqual([['/health/ready'], 0]);

    await page.clock.resume();
    await page.getByRole('link', { name: 'Users', exact: true }).click();
    await press(page, 'Not now');
    await page.request.post(new URL('/api/account/login', page.url()).href, {
      data: { email: ADMIN.email, password: ADMIN.password },
    });
    await Promise.all([
      page.waitForResponse((response) => response.url().includes('/api/admin/users') && response.ok()),
      page.evaluate(() => dispatchEvent(new Event('focus'))),
    ]);
  });

  it('says that a verdict is no longer kept up after "Not now"', async () => {
    const page = await open('/explain?target=nobody@example.org');
    await shows(page, 'Not blocked');
    app.clock.advance(DAY);
    await press(page, 'Explain');
    await press(page, 'Not now');
    await shows(page, 'Not updating');
  });

  it('changes the domains of the default realm, which lists an IPv6 address', async () => {
    const page = await open('/realms/default');
    const own = ['localhost', '127.0.0.1', '[::1]'];
    await fill(page, { Domains: [...own, '[::1]:3000'].join('\n') });
    await press(page, 'Save');
    expect(await faultAt(page, 'Domains')).toMatch(/without scheme or port/);
    await fill(page, { Domains: [...own, 'id.localhost'].join('\n') });
    await submit(page);
    expect((await read('realms/default')).domains).toEqual([...own, 'id.localhost']);
  });

  it('takes an emptied name to be the same as the address or the slug', async () => {
    const email = 'cy@example.org';
    const user = await app.create('users', { email, userName: 'cy' });
    await app.create('apps', { slug: 'blog', displayName: 'The blog' });
    const page = await open(`/users/${user.id}`);
    await fill(page, { 'User name': '' });
    await submit(page);
    expect((await read(`users/${user.id}`)).userName).toBe(email);

    await follow(page, 'Applications');
    await follow(page, 'The blog');
    await fill(page, { Name: ' ' });
    await submit(page);
    expect(await field(page, 'Name').inputValue()).toBe('blog');
  });
});
