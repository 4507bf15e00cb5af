import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { type EntityManager, Repository } from 'typeorm';
import { containing, findPage, type Page, type PageRequest, violatedConstraint } from '#database';
import { is } from '#http';
import { ApiError, Keyring, notFound } from '#kernel';
import { LoginProvider } from './provider.entity.js';

type Fields = Omit<LoginProvider, 'id' | 'realmId'>;
type NewProvider = Pick<Fields, 'slug' | 'issuer' | 'clientId'> & Partial<Fields>;
export type ProviderView = Omit<LoginProvider, 'realmId' | 'clientSecret'>;

function toView({
  id,
  slug,
  displayName,
  issuer,
  clientId,
  scopes,
  autoCreateUsers,
}: LoginProvider): ProviderView {
  return { id, slug, displayName, issuer, clientId, scopes, autoCreateUsers };
}

function rethrowConflict(error: unknown): never {
  if (violatedConstraint(error) !== 'provider_slug_taken') throw error;
  throw new ApiError(409, 'LoginProvider.SlugTaken', 'Another provider of this realm has that slug.');
}

/** The upstream OpenID Connect providers that an admin has set up. */
@Injectable()
export class LoginProviders {
  constructor(
    @InjectRepository(LoginProvider) private readonly repository: Repository<LoginProvider>,
    private readonly keyring: Keyring,
  ) {}

  list(realmId: string, request: PageRequest): Promise<Page<ProviderView>> {
    const where = ['slug', 'displayName'].map((field) => ({ realmId, [field]: containing(request.search) }));
    return findPage(this.repository, request, { where, order: { slug: 'ASC' } }, toView);
  }

  /** What a sign-in page shows of them. */
  async offered(realmId: string): Promise<Pick<LoginProvider, 'slug' | 'displayName'>[]> {
    return (await this.all(realmId)).map(({ slug, displayName }) => ({ slug, displayName }));
  }

  async find(realmId: string, idOrSlug: string): Promise<LoginProvider> {
    const key = is.uuid.accepts(idOrSlug) ? { id: idOrSlug } : { slug: idOrSlug };
    const provider =
      is.slug.accepts(idOrSlug.toLowerCase()) && (await this.repository.findOneBy({ realmId, ...key }));
    if (!provider) throw notFound('LoginProvider');
    return provider;
  }

  async get(realmId: string, idOrSlug: string): Promise<ProviderView> {
    return toView(await this.find(realmId, idOrSlug));
  }

  secretOf({ id, clientSecret }: LoginProvider): string {
    return this.keyring.decrypt(id, clientSecret) as string;
  }

  async all(realmId: string, manager = this.repository.manager): Promise<ProviderView[]> {
    return (await manager.find(LoginProvider, { where: { realmId }, order: { slug: 'ASC' } })).map(toView);
  }

  async create(realmId: string, fields: NewProvider): Promise<ProviderView> {
    const provider = this.complete(realmId, fields);
    await this.repository.insert(provider).catch(rethrowConflict);
    return toView(provider);
  }

  /** Creates the provider of that slug, or replaces its fields. A secret that is left out stays. Says what became of it. */
  async put(
    realmId: string,
    fields: NewProvider,
    manager: EntityManager,
  ): Promise<'changed' | 'missing' | 'as-given'> {
    const stored = await manager.findOneBy(LoginProvider, { realmId, slug: fields.slug });
    const before = stored ? this.secretOf(stored) : undefined;
    // One issuer's secret must never be sent to another.
    const clientSecret = fields.clientSecret ?? (stored?.issuer === fields.issuer ? before : undefined);
    await manager
      .upsert(LoginProvider, this.complete(realmId, { ...fields, clientSecret }, stored?.id), ['id'])
      .catch(rethrowConflict);
    if (!clientSecret) return 'missing';
    return stored && clientSecret !== before ? 'changed' : 'as-given';
  }

  async change(
    realmId: string,
    idOrSlug: string,
    { clientSecret, ...fields }: Partial<Fields>,
  ): Promise<ProviderView> {
    const { id } = await this.find(realmId, idOrSlug);
    const secret = clientSecret === undefined ? {} : { clientSecret: this.keyring.encrypt(id, clientSecret) };
    await this.repository.update({ realmId, id }, { id, ...fields, ...secret }).catch(rethrowConflict);
    return this.get(realmId, id);
  }

  async delete(realmId: string, idOrSlug: string): Promise<void> {
    await this.repository.delete({ realmId, id: (await this.find(realmId, idOrSlug)).id });
  }

  private complete(realmId: string, fields: NewProvider, id: string = randomUUID()): LoginProvider {
    const defaults = {
      displayName: fields.slug,
      scopes: ['openid', 'profile', 'email'],
      autoCreateUsers: false,
    };
    return {
      ...defaults,
      ...fields,
      id,
      realmId,
      clientSecret: this.keyring.encrypt(id, fields.clientSecret ?? ''),
    };
  }
}
