// Imports 10,000 and 100,000 users with the real command, then asks PostgreSQL how it lists and searches them.
import assert from 'node:assert/strict';
import { randomBytes, randomUUID } from 'node:crypto';
import { createWriteStream, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { DataSource } from 'typeorm';
import { BASE_ENVIRONMENT, bodyOf, signInAsAdmin } from '../../support/deployment.js';
import { query } from '../../support/postgres.js';
import { runGjallar } from '../../support/server-process.js';
import { withServer } from '../stage.js';

const SIZES = [10_000, 100_000];
const GOAL = { peakMb: 250, timeRatio: 12 };
const REQUESTS = [
  { name: 'list', path: 'users' },
  { name: 'list, page 100', path: 'users?page=100' },
  { name: 'search, address', path: 'users?search=user54321%40' },
  { name: 'search, name', path: 'users?search=AMILY4242' },
  { name: 'search, no match', path: 'users?search=nobody' },
  { name: 'search, 2 letters', path: 'users?search=zq' },
  { name: 'explain, address', path: 'rate-limits/explain', body: { target: 'user54321@example.org' } },
  { name: 'explain, name', path: 'rate-limits/explain', body: { target: 'user54321' } },
];

/** Has the command say, as it ends, the most memory that it has had resident, in KiB. */
const REPORT_PEAK = `--import=data:text/javascript,${encodeURIComponent(
  `process.on('exit', () => console.error('peak', process.resourceUsage().maxRSS))`,
)}`;

function* csvLines(count) {
  const base64 = (bytes) => randomBytes(bytes).toString('base64').replaceAll('=', '');
  yield 'id,email,emailVerified,userName,firstName,lastName,roles,passwordHash\n';
  for (let n = 0; n < count; n++) {
    const hash = `$argon2id$v=19$m=19456,t=2,p=1$${base64(16)}$${base64(32)}`;
    yield `${randomUUID()},user${n}@example.org,true,user${n},Given${n % 997},Family${n % 9973},staff,"${hash}"\n`;
  }
}

async function importUsers(count, folder, databaseUrl) {
  const file = join(folder, `${count}.csv`);
  await pipeline(csvLines(count), createWriteStream(file));
  const start = performance.now();
  const environment = { ...BASE_ENVIRONMENT, DATABASE_URL: databaseUrl, NODE_OPTIONS: REPORT_PEAK };
  const command = runGjallar(['users', 'import', file], folder, environment);
  assert.equal(await command.exited, 0, command.output);
  const seconds = (performance.now() - start) / 1000;
  assert.deepEqual(await query(databaseUrl, 'SELECT count(*)::int FROM account'), [{ count }]);
  return { count, seconds, peakMb: (Number(/^peak (\d+)$/m.exec(command.output)[1]) * 1024) / 1e6 };
}

const nodesOf = (plan) => [plan, ...(plan.Plans ?? []).flatMap(nodesOf)];

/** The plans of the very statements that each request makes on the table of users. */
async function explainRequests(nest, databaseUrl) {
  // What autovacuum does within a minute of an import. Until then, counting a whole realm reads the table.
  await query(databaseUrl, 'VACUUM ANALYZE account');
  const admin = await signInAsAdmin(nest.getHttpServer().address().port);
  const statements = [];
  nest.get(DataSource).logger.logQuery = (text, parameters) => statements.push({ text, parameters });

  const results = [];
  for (const { name, path, body } of REQUESTS) {
    statements.length = 0;
    const start = performance.now();
    bodyOf(await admin.send(body ? 'POST' : 'GET', `/api/admin/${path}`, body));
    const ms = performance.now() - start;
    const nodes = [];
    for (const { text, parameters } of statements.filter(({ text }) => /FROM "?account\b/.test(text))) {
      const [row] = await query(databaseUrl, `EXPLAIN (ANALYZE, FORMAT JSON) ${text}`, parameters);
      nodes.push(...nodesOf(row['QUERY PLAN'][0].Plan));
    }
    const indexes = [...new Set(nodes.flatMap((node) => node['Index Name'] ?? []))];
    // Walking an index and discarding nearly every row is a scan by another name.
    const scans = nodes.some(
      (node) => node['Node Type'] === 'Seq Scan' || node['Rows Removed by Filter'] > 1000,
    );
    results.push({ name, ms, indexes, passed: indexes.length > 0 && !scans });
  }
  return results;
}

export async function run() {
  const folder = mkdtempSync(join(tmpdir(), 'gjallar-bench-'));
  const imports = [];
  let requests;
  try {
    for (const count of SIZES) {
      await withServer({}, async ({ nest, databaseUrl }) => {
        imports.push(await importUsers(count, folder, databaseUrl));
        if (count === SIZES.at(-1)) requests = await explainRequests(nest, databaseUrl);
      });
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
  const [small, large] = imports;
  const timeRatio = large.seconds / small.seconds;
  const passed =
    large.peakMb < GOAL.peakMb && timeRatio <= GOAL.timeRatio && requests.every(({ passed }) => passed);
  return { imports, timeRatio, requests, passed };
}

export function format({ imports, timeRatio, requests, passed }) {
  return [
    'gjallar users import, from CSV into PostgreSQL, start-up included',
    ...imports.map(
      ({ count, seconds, peakMb }) =>
        `  ${String(count).padStart(6)} users  ${seconds.toFixed(1).padStart(5)} s  ${peakMb.toFixed(0)} MB at the peak`,
    ),
    `  Ten times the users take ${timeRatio.toFixed(1)} times as long.`,
    ...requests.map(
      (request) =>
        `  ${request.name.padEnd(18)}${request.ms.toFixed(0).padStart(5)} ms  ${request.indexes.join(', ')}${request.passed ? '' : '   SCANS'}`,
    ),
    `  The goal of ${GOAL.peakMb} MB, ${GOAL.timeRatio} times and no scan is ${passed ? 'met' : 'MISSED'}.`,
  ].join('\n');
}
