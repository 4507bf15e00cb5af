import { Body, Get, Post, Query } from '@nestjs/common';
import { PasswordHasher, type Profile, toProfile, Users } from '#account';
import type { Page } from '#database';
import { CurrentSite } from '#http';
import { notFound, type Site, ValidationError } from '#kernel';
import { AdminController, IdOf, PageQuery } from '../admin-controller.js';
import { NewUserBody } from './users.bodies.js';

@AdminController('users')
export class UsersController {
  constructor(
    private readonly users: Users,
    private readonly hasher: PasswordHasher,
  ) {}

  @Get()
  list(@CurrentSite() { realm }: Site, @Query() query: PageQuery): Promise<Page<Profile>> {
    return this.users.list(realm.id, query);
  }

  @Post()
  async create(
    @CurrentSite() { realm }: Site,
    @Body() { password, ...fields }: NewUserBody,
  ): Promise<Profile> {
    if (password !== undefined && fields.passwordHash !== undefined) {
      throw new ValidationError({ passwordHash: ['cannot be given together with password'] });
    }
    const passwordHash = password === undefined ? fields.passwordHash : await this.hasher.hash(password);
    return toProfile(await this.users.create(realm.id, { ...fields, passwordHash }));
  }

  @Get(':id')
  async get(@CurrentSite() { realm }: Site, @IdOf('User') id: string): Promise<Profile> {
    const user = await this.users.byId(realm.id, id);
    if (!user) throw notFound('User');
    return toProfile(user);
  }
}
