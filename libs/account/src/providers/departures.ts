import { Injectable } from '@nestjs/common';
import { MINUTE, randomToken, secretsMatch } from '#kernel';
import type { ProofKind } from '../proofs/proof.js';
import { Proofs } from '../proofs/proofs.js';
import type { Visit } from '../visit.js';
import type { Checks } from './upstream.js';

const DEPARTURE_COOKIE = 'Modgud.External';

export interface Departure extends Checks {
  providerId: string;
  returnUrl: string;
}

const DEPARTURE: ProofKind<Departure> = { purpose: 'provider-departure', lifetimeMs: 15 * MINUTE };

/** A browser that is away at a provider. It returns once: a provider that sees a code twice revokes its tokens. */
@Injectable()
export class Departures {
  constructor(private readonly proofs: Proofs) {}

  create(providerId: string, returnUrl: string): Departure {
    return { state: randomToken(), nonce: randomToken(), codeVerifier: randomToken(), providerId, returnUrl };
  }

  async keep(departure: Departure, { realm, cookies }: Visit): Promise<void> {
    const proof = { realmId: realm.id, holder: departure.state, data: departure };
    const { secret } = await this.proofs.mintToken(DEPARTURE, proof);
    cookies.set(DEPARTURE_COOKIE, secret, DEPARTURE.lifetimeMs);
  }

  /** The departure that `state` belongs to, if this browser made it. A stranger's callback leaves the cookie alone. */
  async take(state: string, { realm, cookies }: Visit): Promise<Departure | undefined> {
    const token = cookies.get(DEPARTURE_COOKIE);
    const proof = token ? await this.proofs.findToken(DEPARTURE, realm.id, token) : undefined;
    if (!proof || !secretsMatch(state, proof.data.state)) return undefined;
    cookies.clear(DEPARTURE_COOKIE);
    return (await this.proofs.spend(proof)) ? proof.data : undefined;
  }
}
