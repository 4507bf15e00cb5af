import { type JsonObject, mergePatch } from '#kernel';
import { applyLimitsPatch, parseLimitsPatch } from '#rate-limiting';

/** Checks a patch of a realm's or an application's settings, and returns the function that applies it. */
export function settingsChange(patch: {
  authRateLimits?: object | null;
}): (stored: JsonObject) => JsonObject {
  const { authRateLimits, ...sections } = patch;
  const limits = authRateLimits === undefined ? {} : parseLimitsPatch(authRateLimits);
  return (stored) => ({
    ...mergePatch(stored, sections),
    authRateLimits: applyLimitsPatch(stored.authRateLimits as JsonObject | undefined, limits),
  });
}
