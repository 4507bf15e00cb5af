/** Computes once for each object, such as a cached realm, and forgets with it. */
export function memoise<Owner extends object, Value extends object>(
  compute: (owner: Owner) => Value,
): (owner: Owner) => Value {
  const values = new WeakMap<Owner, Value>();
  return (owner) => {
    let value = values.get(owner);
    if (!value) values.set(owner, (value = compute(owner)));
    return value;
  };
}
