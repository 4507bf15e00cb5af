import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import pg from 'pg';
import { freePort } from './network.js';

const DEBIAN_VERSIONS = '/usr/lib/postgresql';

/** The path of a program on PATH or in one of `folders`, if it is installed. */
export function findProgram(name, folders = []) {
  return [...folders, ...(process.env.PATH ?? '').split(delimiter), '/usr/sbin']
    .map((folder) => join(folder, name))
    .find((path) => existsSync(path));
}

/** Spawn options for a server that refuses to run as root. */
export function unprivileged() {
  if (process.getuid() !== 0) return {};
  const id = (flag) => Number(execFileSync('id', [flag, 'nobody']));
  return { uid: id('-u'), gid: id('-g') };
}

/** A private cluster from the machine's own binaries, or nothing if there are none. */
export async function startPostgres({ durable = false } = {}) {
  const versions = existsSync(DEBIAN_VERSIONS) ? readdirSync(DEBIAN_VERSIONS).sort((a, b) => b - a) : [];
  const folders = versions.map((version) => join(DEBIAN_VERSIONS, version, 'bin'));
  if (!findProgram('initdb', folders)) return undefined;

  const folder = mkdtempSync(join(tmpdir(), 'gjallar-postgres-'));
  const user = unprivileged();
  if (user.uid) chownSync(folder, user.uid, user.gid);
  const run = (name, ...args) =>
    execFileSync(findProgram(name, folders), ['-D', join(folder, 'data'), ...args], { ...user, cwd: folder });

  const port = await freePort();
  const options = `-h 127.0.0.1 -p ${port} -k ${folder} -c max_connections=200 -c fsync=${durable ? 'on' : 'off'}`;
  run('initdb', '--username=postgres', '--auth=trust', '--encoding=UTF8', '--locale=C', '--no-sync');
  run('pg_ctl', 'start', '--wait', '--log', join(folder, 'log'), '--options', options);
  return {
    url: `postgres://postgres@127.0.0.1:${port}/postgres`,
    stop() {
      run('pg_ctl', 'stop', '--mode=immediate');
      rmSync(folder, { recursive: true });
    },
  };
}

export async function query(url, statement, parameters = []) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(statement, parameters)).rows;
  } finally {
    await client.end();
  }
}

/** An empty database of its own on the tests' server. Without PostgreSQL its `url` is undefined. */
export async function createDatabase(serverUrl = process.env.TEST_DATABASE_URL) {
  if (!serverUrl) return { url: undefined, drop: async () => {} };
  const name = `gjallar_test_${randomBytes(6).toString('hex')}`;
  await query(serverUrl, `CREATE DATABASE ${name}`);
  return {
    url: Object.assign(new URL(serverUrl), { pathname: name }).href,
    drop: () => query(serverUrl, `DROP DATABASE ${name} WITH (FORCE)`),
  };
}
