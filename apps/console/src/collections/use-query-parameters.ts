import { useSearchParams } from 'wouter';

type Parameters = Record<string, string | undefined>;

/** Filters live in the address, so that a view can be shared and come back to. A change returns to the first page. */
export function useQueryParameters(): [Parameters, (change: Parameters) => void] {
  const [search, setSearch] = useSearchParams();
  const current: Parameters = Object.fromEntries(search);
  const update = (change: Parameters): void => {
    const next = Object.entries<string | undefined>({ ...current, page: undefined, ...change });
    setSearch(
      next.filter((entry): entry is [string, string] => Boolean(entry[1])),
      { replace: true },
    );
  };
  return [current, update];
}
