// Four-dimension decisions: a new source and a new mailbox each time, and one client and one budget for all.
import { checkCounts, ourHits } from '../harness/decision-counts.js';
import { compare } from '../harness/measure.js';
import { rateRow } from '../harness/report.js';

const theirHits = (dimension) => `SELECT points AS hits FROM ${dimension}`;

export async function run(stage, options) {
  const start = async (name, hitsOf, environment) => {
    const database = await stage.database();
    const child = await stage.start(name, { DATABASE_URL: database.url, ...environment });
    return { child, check: async () => checkCounts(database, await child.call('made'), hitsOf) };
  };
  const gjallar = await start('evaluator', ourHits);
  // The goals are set against pg's default pool. A smaller one can be faster, since fewer wait on the shared rows.
  const poolOf10 = await start('rate-limiter-flexible', theirHits, { POOL_SIZE: 10 });
  const poolOf4 = await start('rate-limiter-flexible', theirHits, { POOL_SIZE: 4 });

  const measure = (inFlight, sides) =>
    compare(
      sides.map(({ child }) => ({
        round: (seconds) => child.call('round', { inFlight, seconds }),
        profiler: child === gjallar.child ? stage.profiler(child, `decisions-${inFlight}`) : undefined,
      })),
      options,
    );
  const many = await measure(64, [gjallar, poolOf10, poolOf4]);
  const single = await measure(1, [gjallar, poolOf10]);
  for (const { check } of [gjallar, poolOf10, poolOf4]) await check();

  return {
    rows: [
      rateRow('Decisions, 64 in flight', many[0], 'rate-limiter-flexible', many[1], 8),
      rateRow('Decisions, 64 in flight', many[0], 'the same with a pool of 4', many[2]),
      rateRow('Decisions, one at a time', single[0], 'rate-limiter-flexible', single[1], 1),
    ],
  };
}
