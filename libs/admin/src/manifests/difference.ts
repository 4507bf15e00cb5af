import { isDeepStrictEqual } from 'node:util';
import { childPath, isJsonObject, type JsonObject } from '#kernel';
import { ENTRY_KEYS } from './manifest.body.js';

export interface Change {
  action: 'add' | 'change' | 'remove';
  /** Such as `clients.web.redirectUris`. */
  path: string;
  from?: unknown;
  to?: unknown;
}

/** Between two exported manifests. Entries are matched by name, not by position. */
export function differenceOf(before: JsonObject, after: JsonObject): Change[] {
  return compare(byName(before), byName(after), '');
}

function byName(manifest: JsonObject): JsonObject {
  const lists = Object.entries(ENTRY_KEYS).map(([list, key]): [string, JsonObject] => [
    list,
    Object.fromEntries((manifest[list] as JsonObject[]).map((entry) => [String(entry[key]), entry])),
  ]);
  return { settings: manifest.settings, ...Object.fromEntries(lists) };
}

function compare(from: unknown, to: unknown, path: string): Change[] {
  if (isJsonObject(from) && isJsonObject(to)) {
    const [was, is] = [new Map(Object.entries(from)), new Map(Object.entries(to))];
    const names = [...new Set([...was.keys(), ...is.keys()])];
    // The parts stay in the manifest's order, and what is in them is sorted.
    return (path ? names.sort() : names).flatMap((name) =>
      compare(was.get(name), is.get(name), childPath(path, name)),
    );
  }
  if (isDeepStrictEqual(from, to)) return [];
  if (from === undefined) return [{ action: 'add', path, to }];
  return [to === undefined ? { action: 'remove', path, from } : { action: 'change', path, from, to }];
}
