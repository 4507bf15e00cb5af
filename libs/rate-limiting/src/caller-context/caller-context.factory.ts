import { Injectable } from '@nestjs/common';
import type { Request } from 'express';
import { type Client, ClientDirectory, readBasicCredentials } from '#clients';
import { siteOf } from '#http';
import { type Application, type CallerContext, type IpAddress, memoise, type Site } from '#kernel';
import { Directory } from '#realms';
import { Evaluator } from '../deciding/evaluator.js';
import { LimitSettings } from '../settings/limit-settings.js';
import { forwardedAddressOf } from './forwarder.js';
import { RemoteAddress } from './remote-address.js';

@Injectable()
export class CallerContextFactory {
  /** Built once: the guard asks first, and the interceptor gets the same object. */
  readonly of = memoise((request: Request) => this.build(request));

  constructor(
    private readonly remoteAddress: RemoteAddress,
    private readonly clients: ClientDirectory,
    private readonly directory: Directory,
    private readonly settings: LimitSettings,
    private readonly evaluator: Evaluator,
  ) {}

  private async build(request: Request): Promise<CallerContext> {
    const { realm, origin, ...site } = siteOf(request);
    const remoteAddress = this.remoteAddress.of(request);
    const known = request.headers.authorization ? await this.authenticate(request, remoteAddress) : undefined;
    const client = known && {
      clientId: known.clientId,
      confidential: true,
      capabilities: known.capabilities,
    };
    const forwardedAddress = forwardedAddressOf(request, client);
    const application = site.application ?? (known && (await this.soleApplication(realm.id, known)));
    const effectiveAddress = forwardedAddress ?? remoteAddress;
    return {
      realm,
      application,
      origin,
      client,
      remoteAddress,
      forwardedAddress,
      effectiveAddress,
      sourceKey: effectiveAddress.sourceKey,
      sourceAllowlisted: this.settings.isAllowlisted({ realm, application }, effectiveAddress),
    };
  }

  /** Wrong credentials leave the caller anonymous. The budget is spent first, so once it is gone nothing is compared. */
  private async authenticate(request: Request, { sourceKey }: IpAddress): Promise<Client | undefined> {
    const site: Site = siteOf(request);
    const claimed = await readBasicCredentials(request);
    const known = claimed && (await this.clients.find(site.realm.id, claimed.clientId));
    if (!claimed || known?.client.clientType !== 'confidential') return undefined;

    await this.evaluator.require({ ...site, sourceKey, sourceAllowlisted: false }, 'client-secret', {
      client: { clientId: claimed.clientId, confidential: true },
    });
    return this.clients.secretMatches(known, claimed.secret) ? known.client : undefined;
  }

  private async soleApplication(
    realmId: string,
    { appIds: [first, ...others] }: Client,
  ): Promise<Application | undefined> {
    return first === undefined || others.length > 0 ? undefined : this.directory.application(realmId, first);
  }
}
