import { focusManager } from '@tanstack/react-query';
import { createStore } from '../store.js';

type Waiter = (signedIn: boolean) => void;

/** The requests that found the session ended. A dialog shows while there are any. */
export const waitingForSignIn = createStore<Waiter[]>([]);

/** From "Not now" until the next sign-in. */
export const hasDeclined = createStore(false);

/** Resolves once the admin has signed in again, or with false if they decline. */
export function signInAgain(): Promise<boolean> {
  return new Promise((resolve) => waitingForSignIn.set([...waitingForSignIn.get(), resolve]));
}

export function endWaiting(signedIn: boolean): void {
  const waiters = waitingForSignIn.get();
  waitingForSignIn.set([]);
  hasDeclined.set(!signedIn);
  // A page that counts as out of focus does not poll, so only what the admin does brings the dialog back.
  focusManager.setFocused(signedIn ? undefined : false);
  for (const resolve of waiters) resolve(signedIn);
}
