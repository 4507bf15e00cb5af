import { Body, Delete, Get, HttpCode, Post, Query } from '@nestjs/common';
import {
  Devices,
  type DeviceView,
  PasswordHasher,
  type Profile,
  Standing,
  toProfile,
  type User,
  Users,
} from '#account';
import type { Page } from '#database';
import { CurrentSite, IdOf, PageQuery, SearchQuery } from '#http';
import { notFound, type Site, ValidationError } from '#kernel';
import { AdminController } from '../admin-controller.js';
import { NewUserBody } from './users.bodies.js';

const UserId = (): ParameterDecorator => IdOf('User');

@AdminController('users')
export class UsersController {
  constructor(
    private readonly users: Users,
    private readonly hasher: PasswordHasher,
    private readonly standing: Standing,
    private readonly devices: Devices,
  ) {}

  @Get()
  list(@CurrentSite() { realm }: Site, @Query() query: SearchQuery): Promise<Page<Profile>> {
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
  async get(@CurrentSite() site: Site, @UserId() id: string): Promise<Profile> {
    return toProfile(await this.find(site, id));
  }

  @Post(':id/lock')
  @HttpCode(200)
  async lock(@CurrentSite() { realm }: Site, @UserId() id: string): Promise<Profile> {
    return toProfile(await this.standing.setLocked({ realmId: realm.id, id }, true));
  }

  @Post(':id/unlock')
  @HttpCode(200)
  async unlock(@CurrentSite() { realm }: Site, @UserId() id: string): Promise<Profile> {
    return toProfile(await this.standing.setLocked({ realmId: realm.id, id }, false));
  }

  @Get(':id/devices')
  async listDevices(
    @CurrentSite() site: Site,
    @UserId() id: string,
    @Query() query: PageQuery,
  ): Promise<Page<DeviceView>> {
    return this.devices.list(await this.find(site, id), query);
  }

  @Delete(':id/devices')
  @HttpCode(204)
  async forgetDevices(@CurrentSite() site: Site, @UserId() id: string): Promise<void> {
    await this.devices.forgetAll(await this.find(site, id));
  }

  private async find({ realm }: Site, id: string): Promise<User> {
    const user = await this.users.byId(realm.id, id);
    if (!user) throw notFound('User');
    return user;
  }
}
