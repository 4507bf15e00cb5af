// What one page leaves for another. It stays out of addresses, and so out of logs. A browser may refuse to store it.

/** As long as an OAuth client's request waits. */
const DETOUR_MS = 60 * 60_000;

type Store = 'sessionStorage' | 'localStorage';

function leave(store: Store, key: string, value: string): void {
  try {
    window[store].setItem(key, value);
  } catch {
    // The person types it again.
  }
}

function take(store: Store, key: string): string {
  try {
    const value = window[store].getItem(key);
    window[store].removeItem(key);
    return value ?? '';
  } catch {
    return '';
  }
}

export function leaveWho(who: string): void {
  leave('sessionStorage', 'who', who);
}

export function takeWho(): string {
  return take('sessionStorage', 'who');
}

/** Reset and sign-up links carry no return URL, and open in another tab. */
export function leaveReturnUrl(returnUrl: string): void {
  leave('localStorage', 'detour', `${Date.now() + DETOUR_MS} ${returnUrl}`);
}

export function takeReturnUrl(): string | undefined {
  const [, until, returnUrl] = /^(\d+) (.+)/.exec(take('localStorage', 'detour')) ?? [];
  return Number(until) > Date.now() ? returnUrl : undefined;
}
