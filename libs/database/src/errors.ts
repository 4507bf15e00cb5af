import { QueryFailedError } from 'typeorm';
import { errorCode } from '#kernel';

/** Socket errors, and the SQLSTATE classes for a lost connection, spent resources and a server going down. */
const UNAVAILABLE_CODE = /^(?:E[A-Z_]{4,}$|08|53|57P)/;
const UNAVAILABLE_MESSAGE =
  /^(?:Connection terminated|timeout exceeded when trying to connect|Client has encountered)/;

export function isUnavailable(error: unknown): boolean {
  return (
    error instanceof Error &&
    (UNAVAILABLE_CODE.test(errorCode(error) ?? '') || UNAVAILABLE_MESSAGE.test(error.message))
  );
}

/** The name of the unique or foreign-key constraint that refused a write. */
export function violatedConstraint(error: unknown): string | undefined {
  return error instanceof QueryFailedError && 'constraint' in error && typeof error.constraint === 'string'
    ? error.constraint
    : undefined;
}

/** A row that the write refers to has just been deleted, or another transaction has won a deadlock. */
export function isLostRace(error: unknown): boolean {
  return ['23503', '40P01'].includes(errorCode(error) ?? '');
}
