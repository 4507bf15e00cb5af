import type { Page } from 'playwright-core';
import { PASSWORD } from './accounts.js';
import { useChromium } from './browser.js';
import { ADMIN, bodyOf } from './deployment.js';
import { basic } from './http-client.js';
import { postForm } from './oauth.js';
import type { TestApp } from './test-app.js';

const PATIENCE_MS = 20_000;

/**
 * Opens a path under `/admin` in a new browser profile, signed in as the admin or as someone else.
 * A test fails if its page has thrown an error or broken the content security policy.
 */
export function useConsole(app: TestApp) {
  const open = useChromium();
  const pages: Page[] = [];
  const faults: string[] = [];

  afterEach(async () => {
    await Promise.all(pages.splice(0).map((page) => page.context().close()));
    expect(faults.splice(0)).toEqual([]);
  });

  return async (path = '', { email, password }: { email: string; password: string } = ADMIN) => {
    await app.admin();
    const [origin, client] = [`http://localhost:${app.port}`, app.client()];
    bodyOf(await client.post('/api/account/login', { email, password }));

    const page = await open('about:blank');
    pages.push(page);
    page.context().setDefaultTimeout(PATIENCE_MS);
    await page.emulateMedia({ reducedMotion: 'reduce' });
    page.on('pageerror', (error) => faults.push(String(error)));
    page.on('console', (line) => /Content.Security.Policy/i.test(line.text()) && faults.push(line.text()));
    await page
      .context()
      .addCookies([...client.cookies].map(([name, value]) => ({ name, value, url: origin })));
    await page.goto(`${origin}/admin${path}`);
    await settled(page);
    return page;
  };
}

/** Waits until the page has its heading and nothing on it is loading. */
export const settled = (page: Page) => page.locator('body:has(h1):not(:has([aria-busy=true]))').waitFor();

/** Waits for a toast, and dismisses it. */
export const toasted = (page: Page, text: string) =>
  page.locator('.toast', { hasText: text }).getByRole('button', { name: 'Dismiss' }).dispatchEvent('click');

/** Asks the server itself what has come of a change in the console. */
export const probesOf = (app: TestApp) => ({
  read: async (path: string) => bodyOf(await (await app.admin()).get(`/api/admin/${path}`)),
  login: (email: string) => app.client().post('/api/account/login', { email, password: PASSWORD }),

  async tokenStatus(clientId: string, secret: string) {
    // Past the cache of clients.
    app.clock.advance(1000);
    const grant = { grant_type: 'client_credentials' };
    return (await postForm(app.client(), '/connect/token', grant, basic(clientId, secret))).status;
  },
});
