import { Injectable } from '@nestjs/common';
import { Clock, Keyring, MINUTE, randomToken, secretsMatch } from '#kernel';
import type { Visit } from '../visit.js';
import type { Checks } from './upstream.js';

const DEPARTURE_COOKIE = 'Modgud.External';
const LIFETIME_MS = 15 * MINUTE;

export interface Departure extends Checks {
  providerId: string;
  returnUrl: string;
  expiresAt: number;
}

/** What a browser carries while it is at a provider. It is an encrypted cookie, so leaving stores nothing. */
@Injectable()
export class Departures {
  constructor(
    private readonly keyring: Keyring,
    private readonly clock: Clock,
  ) {}

  create(providerId: string, returnUrl: string): Departure {
    const checks = { state: randomToken(), nonce: randomToken(), codeVerifier: randomToken() };
    return { ...checks, providerId, returnUrl, expiresAt: this.clock.now() + LIFETIME_MS };
  }

  keep(departure: Departure, { realm, cookies }: Visit): void {
    cookies.set(DEPARTURE_COOKIE, this.keyring.encrypt(`departure ${realm.id}`, departure), LIFETIME_MS);
  }

  /** The departure that `state` belongs to, if this browser made it. A stranger's callback leaves the cookie alone. */
  take(state: string, { realm, cookies }: Visit): Departure | undefined {
    let departure: Departure;
    try {
      departure = this.keyring.decrypt(
        `departure ${realm.id}`,
        cookies.get(DEPARTURE_COOKIE) ?? '',
      ) as Departure;
    } catch {
      return undefined;
    }
    if (departure.expiresAt <= this.clock.now() || !secretsMatch(state, departure.state)) return undefined;
    cookies.clear(DEPARTURE_COOKIE);
    return departure;
  }
}
