// The one script with a dependency. The build bundles it, since a browser cannot resolve a package's name.
import { type Challenge, solveChallenge } from 'altcha-lib';
import { deriveKey } from 'altcha-lib/algorithms/web/pbkdf2';

const LONGEST_SOLVE_MS = 60_000;

addEventListener('message', ({ data: challenge }: MessageEvent<Challenge>) => {
  void solveChallenge({ challenge, deriveKey, timeout: LONGEST_SOLVE_MS })
    .catch(() => null)
    .then((solution) => postMessage(solution));
});
