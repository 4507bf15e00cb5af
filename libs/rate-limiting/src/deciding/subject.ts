import type { Keyring } from '#kernel';

/** 132 bits of the hash: no collisions, and a small index. */
const SUBJECT_LENGTH = 22;

/** Whose counter it is, such as `['user', id]`. */
export type Who = readonly [
  kind: 'source' | 'name' | 'user' | 'client' | 'app' | 'device' | 'realm',
  id?: string,
];

/**
 * A counter that is narrower than its owner, such as a user's device or a client at one source, has both in its
 * subject, the owner first. So all of an owner's counters lie together in the index.
 */
export function subjectFor(keyring: Keyring, realmId: string, ...parts: readonly Who[]): string {
  return parts
    .map(([kind, id = '']) => keyring.hash('counter', realmId, kind, id).slice(0, SUBJECT_LENGTH))
    .join('.');
}

export function ownerOf(subject: string): string {
  return subject.slice(0, SUBJECT_LENGTH);
}
