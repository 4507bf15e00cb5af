import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync, readFileSync } from 'node:fs';

const FOLDER = new URL('..', import.meta.url);
const LOCK = new URL('package-lock.json', FOLDER);
const INSTALLED_LOCK = new URL('node_modules/.installed-lock.json', FOLDER);

/** The peers have a package of their own, so that only someone who runs the benchmark installs them. */
export function installPeers() {
  if (existsSync(INSTALLED_LOCK) && readFileSync(INSTALLED_LOCK).equals(readFileSync(LOCK))) return;
  // npm reports on standard error here, since standard output may be JSON.
  execFileSync('npm', ['ci', '--ignore-scripts', '--no-audit'], { cwd: FOLDER, stdio: ['ignore', 2, 2] });
  copyFileSync(LOCK, INSTALLED_LOCK);
}
