// Writes docs/openapi.json as the built server serves it. A test fails when the two differ.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { bodyOf } from '../test/support/deployment.js';
import { startProcess } from '../test/support/server-process.js';

const folder = mkdtempSync(join(tmpdir(), 'gjallar-open-api-'));
const server = await startProcess(folder);
try {
  const document = bodyOf(await server.client().get('/api/docs-json'));
  writeFileSync(new URL('../docs/openapi.json', import.meta.url), `${JSON.stringify(document, null, 2)}\n`);
} finally {
  await server.stop();
  rmSync(folder, { recursive: true });
}
