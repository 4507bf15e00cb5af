import { capitalised } from '../ui/words.js';

export class ApiError extends Error {
  constructor(
    /** 0 if there was no answer. */
    readonly status: number,
    readonly code: string,
    message: string,
    /** What is wrong with each field, by its path in the body. Each completes a sentence about the field. */
    readonly details: Readonly<Record<string, string[]>> = {},
  ) {
    super(message);
  }
}

/** What the server said about one field or anything inside it, as a sentence. */
export function faultAt(error: unknown, path: string): string | undefined {
  if (!(error instanceof ApiError)) return undefined;
  const sentences = Object.entries(error.details)
    .filter(([at]) => isWithin(at, path))
    .flatMap(([, problems]) => problems)
    .map((problem) => `${capitalised(problem).replace(/\.$/, '')}.`);
  return sentences.length > 0 ? sentences.join(' ') : undefined;
}

export function isWithin(path: string, parent: string): boolean {
  return path === parent || path.startsWith(`${parent}.`);
}
