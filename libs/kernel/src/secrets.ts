import { hash, randomBytes, randomInt, timingSafeEqual } from 'node:crypto';

/** 256 random bits, in an alphabet that needs no escaping in a URL, a form or Basic credentials. */
export function randomToken(): string {
  return randomBytes(32).toString('base64url');
}

export function randomDigits(count: number): string {
  return String(randomInt(10 ** count)).padStart(count, '0');
}

/** Compares in constant time, whatever the lengths. */
export function secretsMatch(given: string, expected: string): boolean {
  const digest = (text: string): Buffer => hash('sha256', text, 'buffer');
  return timingSafeEqual(digest(given), digest(expected));
}
