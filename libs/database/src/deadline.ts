import { NoAnswerError } from './errors.js';

const TICK_MS = 100;

/**
 * Rejects once `work` has been unanswered for `ms`. It counts timer ticks, not elapsed time: a stalled
 * process sees one tick, so its own stall is never blamed on the database.
 */
export function withDeadline<Result>(work: Promise<Result>, ms: number): Promise<Result> {
  return new Promise((resolve, reject) => {
    let ticksLeft = Math.ceil(ms / TICK_MS);
    const timer = setInterval(() => {
      if (--ticksLeft > 0) return;
      clearInterval(timer);
      // An answer that is already in the socket's buffer gets read first.
      setImmediate(reject, new NoAnswerError(`The database gave no answer in ${ms} ms.`));
    }, TICK_MS);
    work.then(resolve, reject).finally(() => clearInterval(timer));
  });
}
