import { Body, type CanActivate, type ExecutionContext, Post, UseGuards } from '@nestjs/common';
import { Invitations } from '#account';
import { Field, type FieldType, is, nested, Optional, requestOf, siteOf, Strict } from '#http';
import { ApiError, type Realm } from '#kernel';
import { DEFAULT_REALM, Realms } from '#realms';
import { AdminController } from '../admin-controller.js';

const hosts = is.listOf(is.hostName);
const domains: FieldType = {
  ...hosts,
  expected: `${hosts.expected}, and not empty`,
  accepts: (value) => hosts.accepts(value) && (value as string[]).length > 0,
};

class InitialAdmin {
  @Field(is.email) email!: string;
}

@Strict()
class NewRealm {
  @Field(is.slug) slug!: string;
  @Optional(is.displayName) displayName?: string;
  @Field(domains) domains!: string[];
  @Field(nested(InitialAdmin)) initialAdmin!: InitialAdmin;
}

const onlyInDefaultRealm: CanActivate = {
  canActivate(context: ExecutionContext): boolean {
    if (siteOf(requestOf(context)).realm.slug === DEFAULT_REALM) return true;
    throw new ApiError(
      403,
      'Auth.AdminRequired',
      `Only an admin of the realm "${DEFAULT_REALM}" may manage realms.`,
    );
  },
};

@AdminController('realms')
@UseGuards(onlyInDefaultRealm)
export class RealmsController {
  constructor(
    private readonly realms: Realms,
    private readonly invitations: Invitations,
  ) {}

  @Post()
  async create(@Body() { initialAdmin, ...fields }: NewRealm): Promise<Omit<Realm, 'settings'>> {
    const site = await this.realms.create(fields);
    await this.invitations.invite(site, initialAdmin.email);
    const { id, slug, displayName, domains } = site.realm;
    return { id, slug, displayName, domains };
  }
}
