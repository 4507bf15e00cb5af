import { HashQueue } from './hash-queue.js';

/** Offers all jobs in one turn of the event loop, so the first runs and the rest must queue. */
async function offer(places: number, jobs: string[]) {
  const queue = new HashQueue(1, places);
  const [ran, refused]: string[][] = [[], []];
  await Promise.all(
    jobs.map((job) =>
      queue
        .run(async () => ran.push(job), job.startsWith('stranger') ? undefined : job.split(' ')[0])
        .catch((error) => refused.push(`${job}: ${error.status}`)),
    ),
  );
  return { ran, refused };
}

describe('the hash queue', () => {
  it('serves trusted devices first, one user after another', async () => {
    const { ran } = await offer(9, ['stranger 1', 'stranger 2', 'ann 1', 'ann 2', 'ann 3', 'bob 1']);
    expect(ran).toEqual(['stranger 1', 'ann 1', 'bob 1', 'ann 2', 'ann 3', 'stranger 2']);
  });

  it('gives a stranger every eighth turn, however many trusted devices wait', async () => {
    const greedy = Array.from({ length: 20 }, (_, n) => `eve ${n}`);
    const { ran } = await offer(20, ['stranger 1', 'stranger 2', 'stranger 3', ...greedy]);
    expect([ran.indexOf('stranger 2'), ran.indexOf('stranger 3')]).toEqual([8, 16]);
  });

  it('turns strangers away when their places are full, and still has room for a trusted device', async () => {
    expect(await offer(1, ['stranger 1', 'stranger 2', 'stranger 3', 'ann 1'])).toEqual({
      ran: ['stranger 1', 'ann 1', 'stranger 2'],
      refused: ['stranger 3: 503'],
    });
  });

  it('takes a place from the user who holds most', async () => {
    const { refused } = await offer(3, ['eve 1', 'eve 2', 'eve 3', 'eve 4', 'ann 1']);
    expect(refused).toEqual(['eve 4: 503']);
  });

  it('goes on after a job fails', async () => {
    const queue = new HashQueue(1, 1);
    const results = await Promise.allSettled([
      queue.run(() => Promise.reject(new Error())),
      queue.run(async () => 1),
    ]);
    expect(results.map(({ status }) => status)).toEqual(['rejected', 'fulfilled']);
  });
});
