import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { Repository } from 'typeorm';
import { containing, findPage, type Page, type PageRequest, violatedConstraint } from '#database';
import { is } from '#http';
import { ApiError, Keyring, notFound } from '#kernel';
import { LoginProvider } from './provider.entity.js';

type Fields = Omit<LoginProvider, 'id' | 'realmId'>;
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
    const providers = await this.repository.find({ where: { realmId }, order: { slug: 'ASC' } });
    return providers.map(({ slug, displayName }) => ({ slug, displayName }));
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

  async create(
    realmId: string,
    fields: Pick<Fields, 'slug' | 'issuer' | 'clientId' | 'clientSecret'> & Partial<Fields>,
  ): Promise<ProviderView> {
    const id = randomUUID();
    const defaults = {
      displayName: fields.slug,
      scopes: ['openid', 'profile', 'email'],
      autoCreateUsers: false,
    };
    const provider = {
      ...defaults,
      ...fields,
      id,
      realmId,
      clientSecret: this.keyring.encrypt(id, fields.clientSecret),
    };
    await this.repository.insert(provider).catch(rethrowConflict);
    return toView(provider);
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
}
