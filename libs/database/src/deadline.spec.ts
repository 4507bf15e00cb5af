import { jest } from '@jest/globals';
import { withDeadline } from './deadline.js';

beforeEach(() => void jest.useFakeTimers());
afterEach(() => void jest.useRealTimers());

function start(ms: number) {
  let answer!: (value: string) => void;
  const run = { outcome: 'pending', answer: (value: string) => answer(value) };
  withDeadline(new Promise<string>((resolve) => (answer = resolve)), ms).then(
    (value) => (run.outcome = value),
    (error: Error) => (run.outcome = error.message),
  );
  return run;
}

describe('withDeadline', () => {
  it('passes an answer or a failure on, and leaves no timer', async () => {
    await expect(withDeadline(Promise.resolve('rows'), 2000)).resolves.toBe('rows');
    await expect(withDeadline(Promise.reject(new Error('broken')), 2000)).rejects.toThrow('broken');
    await jest.advanceTimersByTimeAsync(0);
    expect(jest.getTimerCount()).toBe(0);
  });

  it('gives up at the deadline, and not before', async () => {
    const run = start(2000);
    await jest.advanceTimersByTimeAsync(1999);
    expect(run.outcome).toBe('pending');
    await jest.advanceTimersByTimeAsync(2);
    expect(run.outcome).toBe('The database gave no answer in 2000 ms.');
    expect(jest.getTimerCount()).toBe(0);
  });

  it('does not count time that passed while no timer could run', async () => {
    const run = start(2000);
    jest.setSystemTime(Date.now() + 60_000);
    await jest.advanceTimersByTimeAsync(1000);
    expect(run.outcome).toBe('pending');
  });

  it('prefers an answer that arrives in the same turn as the deadline', async () => {
    const run = start(2000);
    await jest.advanceTimersByTimeAsync(1950);
    setTimeout(() => run.answer('rows'), 50);
    await jest.runAllTimersAsync();
    expect(run.outcome).toBe('rows');
  });
});
