import assert from 'node:assert/strict';

export const HOUR_MS = 3_600_000;

/** Every decision must be stored in all four dimensions. `hitsOf` selects the hits of each counter of one. */
export async function checkCounts(database, decisions, hitsOf) {
  const expected = { source: decisions, target: decisions, client: 1, app: 1 };
  for (const [dimension, counters] of Object.entries(expected)) {
    const [stored] = await database.rows(
      `SELECT count(*)::integer AS counters, sum(hits)::integer AS hits FROM (${hitsOf(dimension)}) c`,
    );
    assert.deepEqual({ dimension, ...stored }, { dimension, counters, hits: decisions });
  }
}

/** The source's counter is a token bucket, where a hit weighs one window. */
export const ourHits = (dimension) =>
  `SELECT used / ${dimension === 'source' ? HOUR_MS : 1} AS hits
   FROM modgud_auth_rate_limit WHERE name LIKE 'native-otp/${dimension}/%'`;
