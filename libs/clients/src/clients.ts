import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { type EntityManager, Raw, Repository } from 'typeorm';
import { containing, findPage, type Page, type PageRequest, violatedConstraint } from '#database';
import { ApiError, notFound, randomToken, ValidationError } from '#kernel';
import {
  checkClient,
  type Client,
  CLIENT_ID,
  type ClientPatch,
  type NewClient,
  withDefaults,
} from './client.js';
import { ClientDirectory } from './client-directory.js';
import { ClientApplicationEntity, ClientEntity, toClient } from './client.entity.js';

type Row = Pick<ClientEntity, 'id' | 'realmId' | 'secretHash'>;

@Injectable()
export class Clients {
  constructor(
    @InjectRepository(ClientEntity) private readonly repository: Repository<ClientEntity>,
    private readonly directory: ClientDirectory,
  ) {}

  list(realmId: string, request: PageRequest): Promise<Page<Client>> {
    const search = containing(request.search);
    const named = Raw((metadata) => `${metadata} ->> 'displayName' ILIKE :search`, { search: search.value });
    const where = [
      { realmId, clientId: search },
      { realmId, metadata: named },
    ];
    const options = { where, relations: { applications: true }, order: { clientId: 'ASC' } } as const;
    return findPage(this.repository, request, options, toClient);
  }

  async all(realmId: string, manager = this.repository.manager): Promise<Client[]> {
    const options = {
      where: { realmId },
      relations: { applications: true },
      order: { clientId: 'ASC' },
    } as const;
    return (await manager.find(ClientEntity, options)).map(toClient);
  }

  /** Creates the client of that id, or replaces its fields. Returns a secret only if it had to make one. */
  async put(realmId: string, fields: NewClient, manager: EntityManager): Promise<string | undefined> {
    const where = { realmId, clientId: fields.clientId };
    const stored = await manager.findOne(ClientEntity, { where, lock: { mode: 'pessimistic_write' } });
    return this.store(
      realmId,
      { ...fields, selfRegistered: stored?.metadata.selfRegistered ?? false },
      manager,
      stored,
    );
  }

  async get(realmId: string, clientId: string): Promise<Client> {
    return toClient(await this.write((manager) => this.lock(manager, realmId, clientId)));
  }

  async create(realmId: string, fields: NewClient): Promise<{ client: Client; clientSecret?: string }> {
    const clientSecret = await this.write((manager) => this.store(realmId, fields, manager));
    return { client: withDefaults(fields), clientSecret };
  }

  change(realmId: string, clientId: string, patch: ClientPatch): Promise<Client> {
    return this.write(async (manager) => {
      const stored = await this.lock(manager, realmId, clientId);
      const client = withDefaults({ ...toClient(stored), ...patch });
      // A client that turns public loses its secret, so that turning it back does not revive an old one.
      const secretHash = client.clientType === 'public' ? null : stored.secretHash;
      await this.save(manager, { id: stored.id, realmId, secretHash }, client);
      return client;
    });
  }

  regenerateSecret(realmId: string, clientId: string): Promise<{ client: Client; clientSecret: string }> {
    return this.write(async (manager) => {
      const stored = await this.lock(manager, realmId, clientId);
      if (stored.metadata.clientType === 'public') {
        throw new ApiError(400, 'OAuthClient.SecretRequiresConfidential', 'A public client has no secret.');
      }
      const clientSecret = randomToken();
      await manager.update(ClientEntity, stored.id, { secretHash: this.directory.hashSecret(clientSecret) });
      return { client: toClient(stored), clientSecret };
    });
  }

  async delete(realmId: string, clientId: string): Promise<void> {
    await this.write(async (manager) =>
      manager.delete(ClientEntity, (await this.lock(manager, realmId, clientId)).id),
    );
  }

  private async lock(manager: EntityManager, realmId: string, clientId: string): Promise<ClientEntity> {
    const where = { realmId, clientId };
    const entity =
      CLIENT_ID.test(clientId) &&
      (await manager.findOne(ClientEntity, { where, lock: { mode: 'pessimistic_write' } }));
    if (!entity) throw notFound('OAuthClient');
    entity.applications = await manager.findBy(ClientApplicationEntity, { realmId, ownerId: entity.id });
    return entity;
  }

  private async store(
    realmId: string,
    fields: NewClient,
    manager: EntityManager,
    stored?: Row | null,
  ): Promise<string | undefined> {
    const client = withDefaults(fields);
    const isConfidential = client.clientType === 'confidential';
    const keptHash = isConfidential ? stored?.secretHash : undefined;
    const secret = isConfidential && !keptHash ? randomToken() : undefined;
    const secretHash = secret === undefined ? (keptHash ?? null) : this.directory.hashSecret(secret);
    await this.save(manager, { id: stored?.id ?? randomUUID(), realmId, secretHash }, client);
    return secret;
  }

  private async save(manager: EntityManager, row: Row, client: Client): Promise<void> {
    checkClient(client);
    const { clientId, appIds, ...metadata } = client;
    const { id: ownerId, realmId } = row;
    await manager.upsert(ClientEntity, { ...row, clientId, metadata }, ['id']);
    await manager.delete(ClientApplicationEntity, { realmId, ownerId });
    for (const applicationId of appIds) {
      await manager.insert(ClientApplicationEntity, { realmId, ownerId, applicationId });
    }
  }

  private async write<Result>(work: (manager: EntityManager) => Promise<Result>): Promise<Result> {
    try {
      return await this.repository.manager.transaction(work);
    } catch (error) {
      switch (violatedConstraint(error)) {
        case 'client_id_taken':
          throw new ApiError(
            409,
            'OAuthClient.ClientIdTaken',
            'Another client of this realm has that clientId.',
          );
        case 'client_application_unknown':
          throw new ValidationError({ appIds: ['must name applications of this realm'] });
        default:
          throw error;
      }
    } finally {
      this.directory.forget();
    }
  }
}
