import { solveChallenge } from 'altcha-lib';
import { deriveKey } from 'altcha-lib/algorithms/pbkdf2';

export const encodeSolution = (payload) => ({
  'auth-challenge-solution': Buffer.from(JSON.stringify(payload)).toString('base64'),
});

/** The header that answers the `challenge` of a 429. */
export async function solve(challenge) {
  return encodeSolution({ challenge, solution: await solveChallenge({ challenge, deriveKey }) });
}
