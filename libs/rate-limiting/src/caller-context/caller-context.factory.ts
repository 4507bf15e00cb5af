import { Injectable } from '@nestjs/common';
import type { Request } from 'express';
import { type Client, ClientDirectory, readBasicCredentials } from '#clients';
import { siteOf } from '#http';
import { type Application, Attached, type CallerContext } from '#kernel';
import { Directory } from '#realms';
import { Evaluator } from '../deciding/evaluator.js';
import { LimitSettings } from '../settings/limit-settings.js';
import { forwardedAddressOf } from './forwarder.js';
import { RemoteAddress } from './remote-address.js';

@Injectable()
export class CallerContextFactory {
  private readonly built = new Attached<Promise<CallerContext>>();
  private readonly vouched = new Attached<{ client: Client; mayLackEndUser: boolean }>();

  constructor(
    private readonly remoteAddress: RemoteAddress,
    private readonly clients: ClientDirectory,
    private readonly directory: Directory,
    private readonly settings: LimitSettings,
    private readonly evaluator: Evaluator,
  ) {}

  /** Built once: the guard asks first, and the interceptor gets the same object. */
  of(request: Request): Promise<CallerContext> {
    return this.built.get(request) ?? this.built.set(request, this.build(request));
  }

  /** For the protocol routes, which have more ways to authenticate a client, and do so before the limiter runs. */
  vouchFor(request: Request, client: Client, mayLackEndUser: boolean): void {
    this.vouched.set(request, { client, mayLackEndUser });
  }

  /** Call before comparing a client's secret. Once the budget is gone this throws, and nothing is compared. */
  async spendClientSecret(request: Request, clientId: string): Promise<void> {
    const { realm, application } = siteOf(request);
    const actor = {
      realm,
      application,
      sourceKey: this.remoteAddress.of(request).sourceKey,
      sourceAllowlisted: false,
    };
    await this.evaluator.require(actor, 'client-secret', { client: { clientId, confidential: true } });
  }

  private async build(request: Request): Promise<CallerContext> {
    const site = siteOf(request);
    const { realm, origin, issuer, hostOrigin } = site;
    const remoteAddress = this.remoteAddress.of(request);
    const vouched = this.vouched.get(request);
    const known =
      vouched?.client ?? (request.headers.authorization ? await this.authenticate(request) : undefined);
    const client = known && {
      clientId: known.clientId,
      confidential: true,
      capabilities: known.capabilities,
    };
    const forwardedAddress = forwardedAddressOf(request, client, vouched?.mayLackEndUser);
    const application = site.application ?? (known && (await this.soleApplication(realm.id, known)));
    const effectiveAddress = forwardedAddress ?? remoteAddress;
    // Field by field: V8 takes a slow path for a spread that is followed by more.
    return {
      realm,
      origin,
      issuer,
      hostOrigin,
      application,
      client,
      remoteAddress,
      forwardedAddress,
      effectiveAddress,
      sourceKey: effectiveAddress.sourceKey,
      sourceAllowlisted: this.settings.isAllowlisted({ realm, application }, effectiveAddress),
    };
  }

  /** Wrong credentials leave the caller anonymous. */
  private async authenticate(request: Request): Promise<Client | undefined> {
    const claimed = await readBasicCredentials(request);
    const known = claimed && (await this.clients.find(siteOf(request).realm.id, claimed.clientId));
    if (!claimed || known?.client.clientType !== 'confidential') return undefined;
    await this.spendClientSecret(request, claimed.clientId);
    return this.clients.secretMatches(known, claimed.secret) ? known.client : undefined;
  }

  private async soleApplication(
    realmId: string,
    { appIds: [first, ...others] }: Client,
  ): Promise<Application | undefined> {
    return first === undefined || others.length > 0 ? undefined : this.directory.application(realmId, first);
  }
}
