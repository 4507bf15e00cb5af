import type { Route } from 'playwright-core';
import { heading, keyboardOf, refusal, useChromium } from '../support/browser.js';
import { describeWith } from '../support/needs.js';
import { checkPage } from '../support/page-checks.js';
import { addPerson } from '../support/people.js';
import { useApp } from '../support/test-app.js';

describeWith(['chromium'], 'the hosted pages', () => {
  const app = useApp({}, 'all');
  const open = useChromium();

  it('solve a challenge unasked when the mail budget is under pressure, and know when to give up', async () => {
    const { email } = await addPerson(app);
    const underPressure = { budgetLanes: { challenge: 100 }, challenge: { difficulty: 5000 } };
    await app.patchSettings({ authRateLimits: underPressure });
    const page = await open(`http://localhost:${app.port}/login/link`);
    const keys = keyboardOf(page);
    const WORKER = '**/challenge-worker.js';
    await page.context().route(WORKER, (route) => route.abort(), { times: 1 });
    await keys.enter('E-mail address', email);
    expect(await refusal(page)).toMatch(/^Too many attempts/);

    // A proxy that drops the header has every solution answered with a new challenge.
    const solved: boolean[] = [];
    await page.route('**/magic-link/request', (route) => {
      const { 'auth-challenge-solution': solution, ...headers } = route.request().headers();
      solved.push(Boolean(solution));
      return route.continue({ headers });
    });
    await keys.use('Mail me a link');
    expect(await refusal(page)).toMatch(/^Too many attempts/);
    expect(solved).toEqual([false, true, true]);
    await page.unrouteAll();

    const held = new Promise<Route>((resolve) => void page.context().route(WORKER, resolve));
    await keys.use('Mail me a link');
    await page.getByRole('status').getByText('this takes a moment').waitFor();
    await checkPage(page, 'challenge');
    await (await held).continue();
    await heading(page, 'Check your mail');
    expect(await page.getByText('this takes a moment').count()).toBe(0);
    expect(await app.mailTo(email)).toMatchObject([{ url: { pathname: '/magic-login' } }]);
  });
});
