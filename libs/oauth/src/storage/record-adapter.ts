import { type Adapter, type AdapterPayload, errors, Provider } from 'oidc-provider';
import { type Clock, HOUR, SECOND } from '#kernel';
import { clientOf } from '../provider/client-metadata.js';
import type { RecordKey, Records } from './records.js';

/** oidc-provider's view of `Records`, for one kind of record in one realm. */
export class RecordAdapter implements Adapter {
  constructor(
    private readonly realmId: string,
    private readonly model: string,
    private readonly records: Records,
    private readonly clock: Clock,
  ) {}

  upsert(id: string, payload: AdapterPayload, expiresIn = 0): Promise<void> {
    if (this.model === 'ClientCredentials') {
      return this.records.saveServiceToken(this.key(id), payload, this.rowLifetimeMs(expiresIn));
    }
    const alias = this.model === 'Session' ? payload.uid : payload.userCode;
    return this.records.save(this.key(id), payload, this.rowLifetimeMs(expiresIn), alias);
  }

  find(id: string): Promise<AdapterPayload | undefined> {
    return this.load(id, 'id');
  }

  findByUid(uid: string): Promise<AdapterPayload | undefined> {
    return this.load(uid, 'alias');
  }

  findByUserCode(userCode: string): Promise<AdapterPayload | undefined> {
    return this.load(userCode, 'alias');
  }

  /** oidc-provider reads, checks and then consumes, and ignores the result. So the loser of a race must throw. */
  async consume(id: string): Promise<void> {
    if (await this.records.consume(this.key(id), this.graceMs())) return;
    if (this.model === 'PushedAuthorizationRequest')
      throw new errors.InvalidRequestUri('request_uri was already used');

    const grantId = (await this.records.find(this.key(id)))?.payload.grantId;
    // Two polls at once are no theft, and the winner has yet to look its grant up.
    if (grantId && this.model !== 'DeviceCode') await this.revokeByGrantId(grantId);
    throw new errors.InvalidGrant('already used');
  }

  destroy(id: string): Promise<void> {
    return this.records.delete(this.key(id));
  }

  revokeByGrantId(grantId: string): Promise<void> {
    return this.records.revokeGrant(this.realmId, grantId);
  }

  private async load(id: string, by: 'id' | 'alias'): Promise<AdapterPayload | undefined> {
    const record = await this.records.find(this.key(id), by);
    if (!record) return undefined;
    const { payload, consumedAt } = record;
    const isSpent =
      consumedAt !== null && (this.graceMs() === 0 || consumedAt <= this.clock.date(-this.graceMs()));
    // As a list, a resource is never picked by default: a token is a JWT only if its request names the resource.
    const resource = payload.resource === undefined ? {} : { resource: [payload.resource].flat() };
    return { ...payload, ...resource, ...(isSpent && { consumed: true }) };
  }

  private graceMs(): number {
    const client = this.model === 'RefreshToken' ? Provider.ctx?.oidc.client : undefined;
    return client ? clientOf(client).refreshReuseGraceSeconds * SECOND : 0;
  }

  private rowLifetimeMs(expiresIn: number): number {
    // A grant has no end of its own: each of its tokens extends its row.
    if (this.model === 'Grant') return HOUR;
    // Kept past its end, so that a late poll is told `expired_token`.
    const afterlife = this.model === 'DeviceCode' ? HOUR : 0;
    return expiresIn * SECOND + afterlife;
  }

  private key(id: string): RecordKey {
    return { realmId: this.realmId, model: this.model, id };
  }
}
