export type JsonObject = Record<string, unknown>;

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** `Object.entries` and `Object.keys` for a record whose keys are known to be exactly its type's. */
export function entriesOf<Key extends string, Value>(record: Partial<Record<Key, Value>>): [Key, Value][] {
  return Object.entries(record) as [Key, Value][];
}

export function keysOf<Key extends string>(record: Partial<Record<Key, unknown>>): Key[] {
  return Object.keys(record) as Key[];
}

/** RFC 7396, except that an object left empty is dropped: what is stored stays sparse. */
export function mergePatch(stored: object, patch: object): JsonObject {
  const merged = new Map<string, unknown>(Object.entries(stored));
  for (const [name, value] of Object.entries(patch) as [string, unknown][]) {
    if (value === undefined) continue;
    const before = merged.get(name);
    const after = isJsonObject(value) ? mergePatch(isJsonObject(before) ? before : {}, value) : value;
    if (after === null || (isJsonObject(after) && Object.keys(after).length === 0)) merged.delete(name);
    else merged.set(name, after);
  }
  return Object.fromEntries(merged);
}
