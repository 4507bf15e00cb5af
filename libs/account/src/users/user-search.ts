import { type FindOptionsWhere, Raw } from 'typeorm';
import { containing } from '#database';
import type { User } from './user.entity.js';

/** The index `account_search` serves only this very expression. */
const SEARCHED = `(' ' || email || ' ' || user_name || ' ' || coalesce(first_name, '') || ' ' || coalesce(last_name, ''))`;
const TRIGRAM = 3;

/** One or two characters make no trigram, except at the start of a word. So that is where they are looked for. */
export function matching(search?: string): FindOptionsWhere<User> {
  if (!search) return {};
  const pattern = containing(search.length < TRIGRAM ? ` ${search}` : search).value;
  return { email: Raw(() => `${SEARCHED} ILIKE :pattern`, { pattern }) };
}
