// Builds `dist`. With --if-stale it first installs what is missing, and does nothing when all is current.
// It imports only Node's own modules, because it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import {
  chmodSync,
  copyFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

const COMPILER = 'node_modules/typescript/bin/tsc';
const BUNDLER = 'node_modules/vite/bin/vite.js';
const INSTALLED_LOCK = 'node_modules/.installed-lock.json';
const BUILD_STAMP = 'dist/.built';

function run(command, ...args) {
  const { status } = spawnSync(command, args, { stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}

function changedAt(path) {
  if (!existsSync(path)) return 0;
  const stats = statSync(path);
  const entries = stats.isDirectory() ? readdirSync(path) : [];
  return Math.max(stats.mtimeMs, ...entries.map((entry) => changedAt(join(path, entry))));
}

/** Switching branches touches the lock file without changing it, and that is not worth an install. */
function isInstalled() {
  if (changedAt('package-lock.json') <= changedAt('node_modules/.package-lock.json')) return true;
  return existsSync(INSTALLED_LOCK) && readFileSync(INSTALLED_LOCK).equals(readFileSync('package-lock.json'));
}

function build() {
  rmSync('dist', { recursive: true, force: true });
  // Types are the business of `npm run typecheck`. Checking them here would only delay a first start.
  run(process.execPath, COMPILER, '--noCheck', '-p', 'tsconfig.build.json');
  run(process.execPath, COMPILER, '--noCheck', '-p', 'libs/pages/browser');
  for (const root of ['libs/pages/browser', 'apps/console']) {
    run(process.execPath, BUNDLER, 'build', root, '--configLoader=native', '--logLevel=warn');
  }
  chmodSync('dist/apps/server/src/main.js', 0o755);
  writeFileSync(BUILD_STAMP, '');
}

if (!process.argv.includes('--if-stale')) {
  build();
} else if (existsSync('apps')) {
  if (!isInstalled()) {
    run('npm', 'ci', '--include=dev', '--ignore-scripts', '--no-audit', '--loglevel=error');
  }
  copyFileSync('package-lock.json', INSTALLED_LOCK);
  const sources = ['apps', 'libs', 'package-lock.json', 'tsconfig.json', 'tsconfig.build.json'];
  if (sources.some((path) => changedAt(path) > changedAt(BUILD_STAMP))) build();
}
