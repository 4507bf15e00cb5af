import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';

export interface Asset {
  plain: Buffer;
  gzipped: Buffer;
}

export interface BuiltFiles {
  index: string;
  /** By name. A request only ever picks from these, so its path never reaches the file system. */
  assets: ReadonlyMap<string, Asset>;
}

export function readBuiltFiles(): BuiltFiles {
  const index = createRequire(import.meta.url).resolve('#console/index.html');
  const folder = join(dirname(index), 'assets');
  const assets = readdirSync(folder).map((name): [string, Asset] => {
    const plain = readFileSync(join(folder, name));
    return [name, { plain, gzipped: gzipSync(plain) }];
  });
  return { index: readFileSync(index, 'utf8'), assets: new Map(assets) };
}
