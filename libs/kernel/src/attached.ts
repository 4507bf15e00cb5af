import type { IncomingMessage } from 'node:http';

type Carrier<Value> = Partial<Record<symbol, Value>>;

/**
 * A value that goes with each request. A WeakMap would do the same, but with thousands of new keys a second it
 * makes much work for the garbage collector.
 */
export class Attached<Value> {
  private readonly key = Symbol('attached');

  get(request: IncomingMessage): Value | undefined {
    return (request as unknown as Carrier<Value>)[this.key];
  }

  set(request: IncomingMessage, value: Value): Value {
    return ((request as unknown as Carrier<Value>)[this.key] = value);
  }
}
