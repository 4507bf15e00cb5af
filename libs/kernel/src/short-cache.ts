import { LRUCache } from 'lru-cache';

/** Half of the second within which a change must reach every instance. */
export const SHORT_CACHE_MS = 500;

/** For what every request reads. It holds the promise, so parallel requests share one load, and misses too. */
export class ShortCache<Value> {
  // With any other resolution it starts a timer every millisecond, to save reading the time.
  private readonly entries = new LRUCache<string, Promise<Value>>({
    max: 10_000,
    ttl: SHORT_CACHE_MS,
    ttlResolution: 0,
  });

  get(key: string, load: () => Promise<Value>): Promise<Value> {
    let value = this.entries.get(key);
    if (!value) this.entries.set(key, (value = load()));
    return value;
  }

  clear(): void {
    this.entries.clear();
  }
}
