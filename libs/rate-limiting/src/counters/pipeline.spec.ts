import { Pipeline } from './pipeline.js';

const upTo = (count: number) => Array.from({ length: count }, (_, n) => n);

function doubling(failingBatch?: number) {
  const batches: number[][] = [];
  let underWay = 0;
  const pipeline = new Pipeline<number, number>(async (items) => {
    const index = batches.push(items) - 1;
    expect(++underWay).toBeLessThanOrEqual(2);
    await new Promise(setImmediate);
    underWay--;
    if (index === failingBatch) throw new Error('broken');
    return items.map((item) => item * 2);
  });
  return { pipeline, batches };
}

describe('Pipeline', () => {
  it.each([1, 16, 17, 64, 2000])('answers %i items in order, at most 256 at a time', async (count) => {
    const { pipeline, batches } = doubling();
    expect(await Promise.all(upTo(count).map((n) => pipeline.add(n)))).toEqual(upTo(count).map((n) => n * 2));
    expect(batches.flat()).toEqual(upTo(count));
    expect(Math.max(...batches.map(({ length }) => length))).toBeLessThanOrEqual(256);
    expect(await pipeline.add(21)).toBe(42);
  });

  it('has sent the second half by the time that the first is answered', async () => {
    const { pipeline, batches } = doubling();
    const answers = upTo(64).map((n) => pipeline.add(n));
    await answers[0];
    expect(batches.map(({ length }) => length)).toEqual([32, 32]);
    await Promise.all(answers);
  });

  it('keeps a few items back until the batch before them is answered', async () => {
    const [sizes, answers] = [[], []];
    const pipeline = new Pipeline<number, number>((items) => {
      sizes.push(items.length);
      return new Promise((resolve) => answers.push(() => resolve(items)));
    });
    for (const count of [1, 7, 8]) {
      for (const n of upTo(count)) void pipeline.add(n);
      await new Promise(setImmediate);
    }
    expect(sizes).toEqual([1]);
    answers[0]();
    await new Promise(setImmediate);
    expect(sizes).toEqual([1, 15]);
  });

  it('fails only the items of a failed batch', async () => {
    const { pipeline } = doubling(0);
    const results = await Promise.allSettled(upTo(64).map((n) => pipeline.add(n)));
    expect(results.map(({ status }) => status)).toEqual(
      upTo(64).map((n) => (n < 32 ? 'rejected' : 'fulfilled')),
    );
  });
});
