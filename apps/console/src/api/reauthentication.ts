import { createStore } from '../store.js';

type Waiter = (signedIn: boolean) => void;

/** The requests that found the session ended. A dialog shows while there are any. */
export const waitingForSignIn = createStore<Waiter[]>([]);

/** Resolves once the admin has signed in again, or with false if they decline. */
export function signInAgain(): Promise<boolean> {
  return new Promise((resolve) => waitingForSignIn.set([...waitingForSignIn.get(), resolve]));
}

export function endWaiting(signedIn: boolean): void {
  const waiters = waitingForSignIn.get();
  waitingForSignIn.set([]);
  for (const resolve of waiters) resolve(signedIn);
}
