import { createStore, useStore } from '../store.js';

/** In memory only, since a draft may hold a password. */
const drafts = createStore<ReadonlyMap<string, unknown>>(new Map());

addEventListener('beforeunload', (event) => {
  if (drafts.get().size > 0) event.preventDefault();
});

/**
 * Unsaved input. It is still there after a visit to another page, and the browser asks before it closes the tab.
 * Set it to `undefined` once it is saved or discarded.
 */
export function useDraft<Draft>(key: string): [Draft | undefined, (draft: Draft | undefined) => void] {
  const setDraft = (draft: Draft | undefined): void => {
    const next = new Map(drafts.get());
    if (draft === undefined) next.delete(key);
    else next.set(key, draft);
    drafts.set(next);
  };
  return [useStore(drafts).get(key) as Draft | undefined, setDraft];
}

/** The latest, for code that has waited since its render. */
export function draftOf(key: string): unknown {
  return drafts.get().get(key);
}

/** For something deleted: the drafts whose key is its path, or below it. */
export function dropDrafts(path: string): void {
  drafts.set(new Map([...drafts.get()].filter(([key]) => !`${key}/`.startsWith(`${path}/`))));
}
