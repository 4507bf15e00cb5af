import { Injectable } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import { LoginProviders } from '#account';
import { Clients } from '#clients';
import type { JsonObject } from '#kernel';
import { Apis } from '#oauth';
import { Applications, DEFAULT_SWITCHES, Realms } from '#realms';

function without(entry: object, ...names: string[]): JsonObject {
  return Object.fromEntries(Object.entries(entry).filter(([name]) => !names.includes(name)));
}

/** A realm's configuration as a manifest: no ids, which differ between deployments, and no secrets. */
@Injectable()
export class ManifestReader {
  constructor(
    private readonly realms: Realms,
    private readonly applications: Applications,
    private readonly apis: Apis,
    private readonly clients: Clients,
    private readonly providers: LoginProviders,
  ) {}

  async read(realmId: string, manager: EntityManager): Promise<JsonObject> {
    const stored = await this.realms.storedSettings(realmId, manager);
    const apps = await this.applications.all(realmId, manager);
    const switches = Object.fromEntries(
      Object.entries(DEFAULT_SWITCHES).map(([name, defaults]) => [
        name,
        { ...defaults, ...(stored[name] as object) },
      ]),
    );
    // Self-registered clients are the registrants' data, not the admin's configuration.
    const clients = (await this.clients.all(realmId, manager)).filter(
      ({ selfRegistered }) => !selfRegistered,
    );
    return {
      // Every section is there, so that applying an old export takes back what was set since.
      // They are named before `stored`, so that their order does not depend on it.
      settings: { authRateLimits: {}, ...switches, passkeys: {}, branding: {}, ...stored, ...switches },
      apps: apps.map((app) => ({
        ...without(app, 'id'),
        settings: { authRateLimits: {}, links: {}, ...app.settings },
      })),
      apis: (await this.apis.stored(realmId, manager)).map((api) => without(api, 'id')),
      clients: clients.map((client) => ({
        ...without(client, 'appIds', 'selfRegistered'),
        apps: apps.filter(({ id }) => client.appIds.includes(id)).map(({ slug }) => slug),
      })),
      loginProviders: (await this.providers.all(realmId, manager)).map((provider) => without(provider, 'id')),
    };
  }
}
