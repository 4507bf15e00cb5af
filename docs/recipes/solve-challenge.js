import { solveChallenge } from 'altcha-lib';
// In a browser, import 'altcha-lib/algorithms/web/pbkdf2' and solve in a worker.
import { deriveKey } from 'altcha-lib/algorithms/pbkdf2';

const MOST_SOLUTIONS = 2;

/** Like `fetch`, but answers a 429's challenge and asks again. The body must be one that can be sent twice. */
export async function fetchSolving(url, options = {}) {
  const headers = new Headers(options.headers);
  for (let solutions = 0; ; solutions++) {
    const answer = await fetch(url, { ...options, headers });
    if (answer.status !== 429 || solutions === MOST_SOLUTIONS) return answer;

    // A proxy's own 429 may not be JSON.
    const refusal = answer.clone().json();
    const { challenge } = await refusal.catch(() => ({}));
    const solution = challenge && (await solveChallenge({ challenge, deriveKey, timeout: 60_000 }));
    if (!solution) return answer;
    headers.set('Auth-Challenge-Solution', btoa(JSON.stringify({ challenge, solution })));
  }
}
