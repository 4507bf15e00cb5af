// How long Chromium takes to solve the `hardened` preset's challenge with the pages' worker. Build first.
import { chromium } from 'playwright-core';
import { Clock } from '#kernel';
import { Challenges } from '../../dist/libs/rate-limiting/src/hardening/challenges.js';
import { HARDENED } from '../../dist/libs/rate-limiting/src/policies/hardening.js';
import { findProgram } from '../support/postgres.js';

const SOLVES = Number(process.argv[2] ?? 30);
const challenges = new Challenges({ hash: () => 'Nothing is verified here.' }, new Clock());

const browser = await chromium.launch({ executablePath: findProgram('chromium') });
const [devTools, page] = [await browser.newBrowserCDPSession(), await browser.newPage()];
await page.context().route('**', (route) => {
  const { pathname } = new URL(route.request().url());
  const script = `${import.meta.dirname}/../../dist/browser${pathname}`;
  return route.fulfill(pathname === '/' ? { contentType: 'text/html' } : { path: script });
});
await page.goto('http://localhost/');

async function cpuSeconds() {
  const { processInfo } = await devTools.send('SystemInfo.getProcessInfo');
  return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
}

const solves = [];
while (solves.length < SOLVES) {
  const challenge = await challenges.issue({ target: [] }, HARDENED.challenge.difficulty);
  const [cpuBefore, start] = [await cpuSeconds(), performance.now()];
  const header = await page.evaluate(
    `import('/challenge.js').then(({ solve }) => solve(${JSON.stringify(challenge)}))`,
  );
  solves.push({
    rounds: (JSON.parse(atob(header)).solution.counter + 1) * challenge.parameters.cost,
    cpuSeconds: (await cpuSeconds()) - cpuBefore,
    wallSeconds: (performance.now() - start) / 1000,
  });
}
console.log(`Chromium ${browser.version()}, ${SOLVES} solves`);
await browser.close();

for (const figure of ['rounds', 'cpuSeconds', 'wallSeconds']) {
  const values = solves.map((solve) => solve[figure]);
  const mean = values.reduce((sum, value) => sum + value) / SOLVES;
  console.log(`${figure}: mean ${mean.toFixed(2)}, most ${Math.max(...values).toFixed(2)}`);
}
