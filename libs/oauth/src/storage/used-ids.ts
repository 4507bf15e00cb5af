import type { IncomingMessage } from 'node:http';
import { Injectable } from '@nestjs/common';
import { siteOf } from '#http';
import { SECOND } from '#kernel';
import { Records } from './records.js';

/** The `jti` of a client assertion or a DPoP proof, and until when it could be shown, in seconds since 1970. */
export interface OneTimeId {
  issuer: string;
  jti: string;
  expiry: number;
}

const nameOf = ({ issuer, jti }: OneTimeId): string => JSON.stringify([issuer, jti]);

@Injectable()
export class UsedIds {
  private readonly usedAhead = new WeakMap<IncomingMessage, string>();

  constructor(private readonly records: Records) {}

  /** For a guard: the request may be refused before oidc-provider sees it, and must still not be replayed. */
  async useAhead(request: IncomingMessage, id: OneTimeId): Promise<boolean> {
    const isFirst = await this.use(siteOf(request).realm.id, id);
    if (isFirst) this.usedAhead.set(request, nameOf(id));
    return isFirst;
  }

  /** True for the first use. One that this same request made ahead counts as that. */
  async use(realmId: string, id: OneTimeId, request?: IncomingMessage): Promise<boolean> {
    if (request && this.usedAhead.get(request) === nameOf(id)) return this.usedAhead.delete(request);
    const key = { realmId, model: 'ReplayDetection', id: nameOf(id) };
    return this.records.claim(key, id.expiry * SECOND - Date.now());
  }
}
