// Loaded only when a refusal offers a proof of work, so no page pays for it before.
import type { Challenge, Solution } from 'altcha-lib';
import { say } from './feedback.js';

const WAITING = 'We are busy, so this takes a moment. Please keep this page open.';

/** Nothing if the worker cannot be loaded, has no Web Crypto, or runs out of time. */
async function solveInWorker(challenge: Challenge): Promise<Solution | null> {
  const worker = new Worker(new URL('challenge-worker.js', import.meta.url), { type: 'module' });
  const solution = await new Promise<Solution | null>((resolve) => {
    worker.onmessage = ({ data }: MessageEvent<Solution | null>) => resolve(data);
    worker.onerror = () => resolve(null);
    worker.postMessage(challenge);
  });
  worker.terminate();
  return solution;
}

/** The value for `Auth-Challenge-Solution`. Meanwhile the form that is waiting says why it takes longer. */
export async function solve(challenge: Challenge): Promise<string | undefined> {
  const form = document.querySelector('form[aria-busy=true]');
  const notice = form && say(form, 'info');
  // Screen readers announce a status that changes, and often not one that arrives with its words.
  requestAnimationFrame(() => notice?.append(WAITING));
  try {
    const solution = await solveInWorker(challenge);
    return solution ? btoa(JSON.stringify({ challenge, solution })) : undefined;
  } finally {
    notice?.remove();
  }
}
