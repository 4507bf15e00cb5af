import type { Page } from 'playwright-core';
import { press } from '../support/browser.js';
import { settled, toasted, useConsole } from '../support/console.js';
import { per, useLimiter } from '../support/limits.js';
import { describeWith } from '../support/needs.js';
import { checkPage } from '../support/page-checks.js';

const email = 'ann@example.org';

const cell = (page: Page, name: string) => page.getByRole('button', { name: new RegExp(`^${name}:`) });
const field = (page: Page, label: string) => page.getByLabel(label, { exact: true });
const shows = (page: Page, text: string | RegExp) => page.getByText(text).first().waitFor();

/** Waits until a cell reads so to a screen reader. */
const reads = (page: Page, text: string) => page.getByRole('button', { name: text }).waitFor();

async function faultOf(page: Page, label: string) {
  const notes = await field(page, label)
    .and(page.locator('[aria-invalid=true]'))
    .getAttribute('aria-describedby');
  return page.locator(`[id="${notes}"] .fault`).innerText();
}

async function apply(page: Page) {
  await press(page, 'Apply');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
}

async function setRule(page: Page, name: string, requests: string) {
  await cell(page, name).click();
  await field(page, 'Requests').and(page.locator(':focus')).fill(requests);
  await apply(page);
}

/** Saves, and returns the patch that was sent. */
async function save(page: Page) {
  const [request] = await Promise.all([
    page.waitForRequest((sent) => sent.method() === 'PATCH'),
    press(page, 'Save'),
  ]);
  await toasted(page, 'Rate limits saved');
  return request.postDataJSON().authRateLimits;
}

describeWith(['chromium'], 'the console', () => {
  const { app, addApplication, askLink, limitLinks, outcomes } = useLimiter();
  const open = useConsole(app);

  it('lets an admin lower a limit, see the refusal in the chart, explain it and clear it', async () => {
    await app.create('users', { email });
    const page = await open('/rate-limits');
    expect(await cell(page, 'magic-link Device').isDisabled()).toBe(true);
    await setRule(page, 'magic-link Target', '2');
    await reads(page, 'magic-link Target: 2 per hour changed unsaved');
    expect(await cell(page, 'magic-link Target').getAttribute('title')).toBe(
      'Allows 2 requests per hour for each mailbox or user.',
    );
    await checkPage(page, 'limits');
    expect(await save(page)).toEqual({ policies: { 'magic-link': { target: per(2) } } });

    await page.clock.install();
    await page.getByRole('link', { name: 'Overview' }).click();
    await field(page, 'Policy').selectOption('magic-link');
    await shows(page, 'No requests in this time');
    expect(await outcomes({ email }, { email }, { email })).toEqual(['ok', 'ok', 'target']);
    await page.clock.fastForward(5000);
    await page.getByRole('img', { name: 'Refused: 1. Would be refused: 0.' }).waitFor();
    await page.getByRole('img', { name: 'Admitted: 2.' }).waitFor();
    await page
      .getByRole('meter', { name: 'Realm: magic-link' })
      .and(page.locator('[aria-valuenow="2"]'))
      .waitFor();
    await page.getByText('Show as a table').click();
    const row = page.getByRole('table', { name: 'Requests over time' }).getByRole('cell');
    expect((await row.allInnerTexts()).slice(1)).toEqual(['2', '1', '0']);
    await checkPage(page, 'overview');

    await page.getByRole('link', { name: 'Why is someone blocked?' }).click();
    await page.getByRole('textbox').fill(email);
    await page.keyboard.press('Enter');
    await shows(page, 'Blocked for 60 minutes');
    await shows(page, '2 of 2 per hour');
    await checkPage(page, 'explain');
    await press(page, 'Clear all buckets');
    await shows(page, 'Not blocked');
    expect(await outcomes({ email })).toEqual(['ok']);
  });

  it("overrides the realm's rule and allowlist for an application, and resets them", async () => {
    await limitLinks({ target: per(3) }, { sourceAllowlist: ['10.0.0.0/8'] });
    const { id, host } = await addApplication();
    const page = await open(`/apps/${id}/rate-limits`);
    await reads(page, 'magic-link Target: 3 per hour inherited');
    await setRule(page, 'magic-link Target', '1');
    await field(page, 'Replace the realm’s list').check();
    await field(page, 'Allowlist').clear();
    expect(await save(page)).toEqual({ policies: { 'magic-link': { target: per(1) } }, sourceAllowlist: [] });
    expect(await outcomes({ email, host }, { email, host })).toEqual(['ok', 'target']);

    await press(page, 'Reset magic-link Target');
    await field(page, 'Replace the realm’s list').uncheck();
    expect(await save(page)).toEqual({ policies: { 'magic-link': { target: null } }, sourceAllowlist: null });
    expect(await outcomes({ email, host })).toEqual(['ok']);

    await field(page, 'Mode').selectOption('LogOnly');
    await shows(page, 'That holds for every user of the realm');
    await field(page, 'Only changed policies').check();
    await checkPage(page, 'limits-application');
  });

  it("shows the server's faults at their fields, and keeps what was typed", async () => {
    const page = await open('/rate-limits');
    await cell(page, 'second-factor Target').click();
    expect(await field(page, 'Use this rule').isDisabled()).toBe(true);
    await press(page, 'Cancel');

    await cell(page, 'magic-link Target').click();
    await field(page, 'Minutes').fill('2000');
    await page.getByText('More options').click();
    await field(page, 'Pool').fill('all mail');
    await field(page, 'Fold aliases').check();
    await press(page, 'Apply');
    expect(await faultOf(page, 'Minutes')).toBe('Must be a whole number from 1 to 1440.');
    expect(await faultOf(page, 'Pool')).toMatch(/^Must be letters/);
    await field(page, 'Minutes').fill('15');
    await field(page, 'Pool').fill('mail');
    await press(page, 'Add a window');
    const extra = page.getByRole('group', { name: 'Extra window 1' });
    await extra.getByLabel('Requests').fill('20');
    await extra.getByLabel('Minutes').fill('1440');
    await checkPage(page, 'limits-rule');
    await apply(page);

    await field(page, 'Allowlist').fill('10.0.0.0/8\n<b>office</b>');
    await press(page, 'Save');
    expect(await faultOf(page, 'Allowlist')).toMatch(/^“<b>office<\/b>” must be an IP address/);
    await page.getByRole('link', { name: 'Overview' }).click();
    await page.goBack();
    expect(await field(page, 'Allowlist').inputValue()).toBe('10.0.0.0/8\n<b>office</b>');
    await field(page, 'Allowlist').fill('10.0.0.0/8');
    expect(await save(page)).toEqual({
      sourceAllowlist: ['10.0.0.0/8'],
      policies: {
        'magic-link': { target: { ...per(5, 15), pool: 'mail', foldAliases: true, also: [per(20, 1440)] } },
      },
    });
  });

  it('warns of a proxy and of legacy rules, drops those, and shows a preset before it is saved', async () => {
    await app.patchSettings({ authRateLimits: { magicLink: per(9, 15) } });
    await askLink({ headers: { 'x-forwarded-for': '203.0.113.7' } });
    const page = await open();
    for (const warning of ['share one bucket', 'This realm is in LogOnly', 'holds legacy rules'])
      await shows(page, warning);
    await checkPage(page, 'overview-warnings');

    await page.getByRole('link', { name: 'Open its rate limits' }).first().click();
    await shows(page, '9 per 15 minutes');
    await page.getByRole('heading', { name: 'Switches' }).click();
    await field(page, 'Only changed policies').check();
    await checkPage(page, 'limits-legacy');
    await press(page, 'Show all policies');
    await field(page, 'Drop the legacy rules').check();
    await page.getByText('leaves password guessing unthrottled').waitFor({ state: 'detached' });
    await field(page, 'Preset').selectOption('workforce');
    await reads(page, 'magic-link Budget: 6,000 per hour inherited');
    await field(page, 'Count public clients').selectOption('As a whole');
    expect(await save(page)).toEqual({
      clearLegacy: true,
      preset: 'workforce',
      publicClientsBySource: false,
    });
    expect(await page.getByText('Legacy rules').count()).toBe(0);
  });

  it('leads from a locked person to the address that refused them', async () => {
    const { id } = await app.create('users', { email: 'bo@example.org' });
    await (await app.admin()).post(`/api/admin/users/${id}/lock`);
    await limitLinks({ source: per(1) });
    const from = '127.0.0.9';
    expect(await outcomes({ from }, { from, email: 'bo@example.org' })).toEqual(['ok', 'source']);

    const page = await open('/explain?target=bo@example.org');
    await shows(page, 'An admin has locked this account');
    await checkPage(page, 'explain-locked');
    await page.getByRole('link', { name: `Look up ${from}` }).click();
    await shows(page, 'Blocked for 60 minutes');
    expect(await page.getByRole('textbox').inputValue()).toBe(from);

    await page.getByRole('textbox').fill('127.0.0.999');
    await press(page, 'Explain');
    expect(await faultOf(page, 'E-mail address, user name or IP address')).toMatch(/^Must be an IP address/);
    await page.getByRole('link', { name: 'Why blocked?' }).click();
    await settled(page);
    await checkPage(page, 'explain-empty');
  });
});
