import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, posix, sep } from 'node:path';
import { type Html, html } from '#views';

const FOLDER = dirname(createRequire(import.meta.url).resolve('#browser/forms.js'));

/** The compiled modules of `libs/pages/browser`, by their path in it. */
export const SCRIPTS: ReadonlyMap<string, string> = new Map(
  readdirSync(FOLDER, { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.js'))
    .sort()
    .map((path) => [path.replaceAll(sep, '/'), readFileSync(join(FOLDER, path), 'utf8')]),
);

/** A part of each script's address, so that a browser can keep it for good. */
export const VERSION = createHash('sha256')
  .update(JSON.stringify([...SCRIPTS]))
  .digest('hex')
  .slice(0, 10);

function withImports(path: string, found = new Set<string>()): Set<string> {
  if (found.has(path)) return found;
  found.add(path);
  for (const [, imported = ''] of SCRIPTS.get(path)?.matchAll(/^import [^']*'(\.[^']+)'/gm) ?? []) {
    withImports(posix.join(posix.dirname(path), imported), found);
  }
  return found;
}

/** Names the module's imports too, so that they all arrive in one round trip. */
export function scriptTags(entry: string): Html {
  const [, ...imports] = withImports(entry);
  return html`<script type="module" src="/assets/${VERSION}/${entry}"></script>
    ${imports.map((path) => html`<link rel="modulepreload" href="/assets/${VERSION}/${path}" />`)}`;
}
