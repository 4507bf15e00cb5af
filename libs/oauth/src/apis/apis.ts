import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { type EntityManager, Repository } from 'typeorm';
import type { Client } from '#clients';
import { containing, findPage, type Page, type PageRequest, violatedConstraint } from '#database';
import { ApiError, notFound, ShortCache } from '#kernel';
import { ApiEntity } from './api.entity.js';

export type Api = Omit<ApiEntity, 'realmId'>;
type NewApi = Pick<Api, 'audience'> & Partial<Pick<Api, 'scopes'>>;

function toApi({ id, audience, scopes }: ApiEntity): Api {
  return { id, audience, scopes };
}

/** The resource servers for which a realm issues JWT access tokens. */
@Injectable()
export class Apis {
  private readonly cache = new ShortCache<Api[]>();

  constructor(@InjectRepository(ApiEntity) private readonly repository: Repository<ApiEntity>) {}

  all(realmId: string): Promise<Api[]> {
    return this.cache.get(realmId, () => this.stored(realmId));
  }

  async stored(realmId: string, manager = this.repository.manager): Promise<Api[]> {
    return (await manager.find(ApiEntity, { where: { realmId }, order: { audience: 'ASC' } })).map(toApi);
  }

  /** Creates the API of that audience, or replaces its scopes. */
  async put(realmId: string, { audience, scopes = [] }: NewApi, manager: EntityManager): Promise<void> {
    const stored = await manager.findOneBy(ApiEntity, { realmId, audience });
    await this.write(
      manager.upsert(ApiEntity, { id: stored?.id ?? randomUUID(), realmId, audience, scopes }, ['id']),
    );
  }

  forget(): void {
    this.cache.clear();
  }

  /** Those that the client lists, each with the scopes that both of them list. */
  async openTo(realmId: string, { resources, scopes }: Client): Promise<Api[]> {
    return (await this.all(realmId))
      .filter(({ audience }) => resources.includes(audience))
      .map((api) => ({ ...api, scopes: api.scopes.filter((scope) => scopes.includes(scope)) }));
  }

  list(realmId: string, request: PageRequest): Promise<Page<Api>> {
    const where = { realmId, audience: containing(request.search) };
    return findPage(this.repository, request, { where, order: { audience: 'ASC' } }, toApi);
  }

  async get(realmId: string, id: string): Promise<Api> {
    const entity = await this.repository.findOneBy({ realmId, id });
    if (!entity) throw notFound('Api');
    return toApi(entity);
  }

  async create(realmId: string, { audience, scopes = [] }: NewApi): Promise<Api> {
    const api = { id: randomUUID(), audience, scopes };
    await this.write(this.repository.insert({ ...api, realmId }));
    return api;
  }

  async change(realmId: string, id: string, fields: Partial<Omit<Api, 'id'>>): Promise<Api> {
    await this.write(this.repository.update({ realmId, id }, { id, ...fields }));
    return this.get(realmId, id);
  }

  async delete(realmId: string, id: string): Promise<void> {
    await this.get(realmId, id);
    await this.write(this.repository.delete({ realmId, id }));
  }

  private async write(statement: Promise<unknown>): Promise<void> {
    await statement.catch((error: unknown) => {
      if (violatedConstraint(error) !== 'api_audience_taken') throw error;
      throw new ApiError(409, 'Api.AudienceTaken', 'Another API of this realm has that audience.');
    });
    this.forget();
  }
}
