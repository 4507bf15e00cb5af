/** An action whose module loads only when it runs, so that `--help` does not wait for the application. */
export function lazily<Name extends string, Words extends unknown[]>(
  load: () => Promise<Record<NoInfer<Name>, (...words: Words) => Promise<void>>>,
  name: Name,
): (...words: Words) => Promise<void> {
  return async (...words) => (await load())[name](...words);
}
