import { type Browser, chromium, type Page } from 'playwright-core';
import { findProgram } from './postgres.js';

const QUIET = [
  '--disable-gpu',
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
];

/** The machine's Chromium, for the tests of one suite. Each call of the result is a new browser profile. */
export function useChromium() {
  let browser: Browser;
  beforeAll(
    async () =>
      void (browser = await chromium.launch({ executablePath: findProgram('chromium'), args: QUIET })),
  );
  afterAll(() => browser.close());
  return async (url: string): Promise<Page> => {
    const page = await browser.newPage();
    await page.goto(url);
    return page;
  };
}

export const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();
