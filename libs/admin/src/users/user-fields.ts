import { isISO8601 } from 'class-validator';
import { isPasswordHash } from '#account';
import { type FieldType, is } from '#http';
import { isJsonObject } from '#kernel';

const MOST_LINKS = 20;
const subject = is.name(255);

export const passwordHash = is.textThat(
  'a bcrypt, argon2 or PBKDF2 hash, in a known format and within the cost limits,',
  512,
  isPasswordHash,
);

/** Eighty bits are the least that authenticator apps have been given. */
export const totpSecret = is.textThat(
  'a base32 secret of at least 16 and',
  256,
  (typed) => /^[A-Z2-7]{16,}$/.test(typed),
  (typed) =>
    typed
      .replace(/[\s-]/g, '')
      .replace(/={1,6}$/, '')
      .toUpperCase(),
);

export const instant = is.textThat(
  'a date such as 2024-01-31, or a time with its zone such as 2024-01-31T09:30:00Z,',
  40,
  (typed) =>
    /^[12]\d{3}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)? ?(?:Z|[+-]\d\d(?::?\d\d)?))?$/.test(typed) &&
    isISO8601(typed.slice(0, 10), { strict: true }) &&
    !Number.isNaN(Date.parse(typed)),
);

function withLowerCaseNames(link: unknown): unknown {
  if (!isJsonObject(link) || Object.keys(link).length !== 2) return link;
  return Object.fromEntries(Object.entries(link).map(([name, value]) => [name.toLowerCase(), value]));
}

const link: FieldType = {
  expected: '{"provider": a slug, "subject": text}, and none twice',
  normalise: withLowerCaseNames,
  accepts: (value) =>
    isJsonObject(value) &&
    Object.keys(value).length === 2 &&
    is.slug.accepts(value.provider) &&
    subject.accepts(value.subject),
  schema: { type: Object },
};

const links = is.listOf(link, MOST_LINKS);

export const externalLogins: FieldType = {
  ...links,
  fits: (value) => {
    const given = value as { provider: string; subject: string }[];
    return new Set(given.map((entry) => `${entry.provider} ${entry.subject}`)).size === given.length;
  },
};
