import type { Page } from 'playwright-core';
import { press } from './browser.js';
import { settled, toasted } from './console.js';

export const field = (page: Page, label: string) => page.getByLabel(label, { exact: true });
export const shows = (page: Page, text: string) => page.getByText(text).first().waitFor();
export const rows = (page: Page) => page.locator('tbody tr').allInnerTexts();

export async function follow(page: Page, name: string) {
  await page.getByRole('link', { name, exact: true }).last().click();
  await settled(page);
}

export async function fill(page: Page, values: Record<string, string>) {
  for (const [label, value] of Object.entries(values)) await field(page, label).fill(value);
}

/** What a screen reader is told about a field that the server has refused. */
export async function faultAt(page: Page, label: string) {
  const notes = await field(page, label)
    .and(page.locator('[aria-invalid=true]'))
    .getAttribute('aria-describedby');
  return page.locator(`[id="${notes}"] .fault`).textContent();
}

export async function submit(page: Page, button = 'Save', done = 'Changes saved') {
  await press(page, button);
  await toasted(page, done);
  await settled(page);
}

export async function confirm(page: Page, name: string, done?: string) {
  await press(page, name);
  await page.getByRole('dialog').getByRole('button', { name }).click();
  if (done) await toasted(page, done);
}

export async function takeSecret(page: Page) {
  const dialog = page.getByRole('dialog', { name: 'Copy the secret now' });
  const secret = await dialog.locator('code').innerText();
  await press(page, 'Done');
  return secret;
}
