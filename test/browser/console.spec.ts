import { useConsole } from '../support/console.js';
import { describeWith } from '../support/needs.js';
import { checkPage } from '../support/page-checks.js';
import { useApp } from '../support/test-app.js';

describeWith(['chromium'], 'the admin console', () => {
  const app = useApp({}, 'all');
  const open = useConsole(app);

  it('says so when there is nothing at an address', async () => {
    const page = await open('/nowhere');
    expect(await page.title()).toBe('Page not found · Gjallar');
    await checkPage(page, 'not-found');
  });
});
