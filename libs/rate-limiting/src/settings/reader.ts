import { type FieldType } from '#http';
import { childPath, type Faults, isJsonObject, matchFields } from '#kernel';

/** A value somewhere in a patch. Reading it as the wrong thing records a fault under its path. */
export class Reader {
  constructor(
    readonly value: unknown,
    private readonly path: string,
    private readonly faults: Faults,
  ) {}

  fault(problem: string, field?: string): void {
    this.faults.add(field === undefined ? this.path : childPath(this.path, field), problem);
  }

  /** The value, normalised, if it is of that type or `null`. */
  as(type: FieldType): unknown {
    const value = type.normalise ? type.normalise(this.value) : this.value;
    if (value !== null && !type.accepts(value)) this.fault(`must be ${type.expected}`);
    return value;
  }

  fields<Name extends string>(known: readonly Name[]): Map<Name, Reader> {
    if (!isJsonObject(this.value)) {
      this.fault('must be an object');
      return new Map();
    }
    const matched = matchFields(this.value, { known }, this.path, this.faults);
    return new Map([...matched].map(([name, value]) => [name, this.child(name, value)]));
  }

  /** Reads each field of an object. A field that is `null` stays so. */
  map<Name extends string>(known: readonly Name[], read: (field: Reader, name: Name) => unknown): object {
    return Object.fromEntries(
      [...this.fields(known)].map(([name, field]) => [name, field.value === null ? null : read(field, name)]),
    );
  }

  items(most: number): Reader[] {
    if (Array.isArray(this.value) && this.value.length <= most) {
      return this.value.map((item, index) => this.child(String(index), item));
    }
    this.fault(`must be a list of at most ${most} entries`);
    return [];
  }

  private child(name: string, value: unknown): Reader {
    return new Reader(value, childPath(this.path, name), this.faults);
  }
}
