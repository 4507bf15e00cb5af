import { findProgram } from './postgres.js';

type Need = 'postgres' | 'nginx' | 'pgbouncer' | 'chromium';

/** A suite that needs programs of the machine. Without them it is skipped and says so; in CI that is a failure. */
export function describeWith(needs: Need[], title: string, suite: () => void) {
  const missing = needs.filter(
    (need) => !(need === 'postgres' ? process.env.TEST_DATABASE_URL : findProgram(need)),
  );
  if (missing.length === 0) return describe(title, suite);

  const reason = `"${title}" needs ${missing.join(' and ')}`;
  if (process.env.CI === 'true') throw new Error(reason);
  process.stderr.write(`SKIPPED: ${reason}\n`);
  describe.skip(title, suite);
}
