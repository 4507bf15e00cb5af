import { Body, Delete, Get, HttpCode, Param, Patch, Post, Query } from '@nestjs/common';
import { LoginProviders, type ProviderView } from '#account';
import type { Page } from '#database';
import { CurrentSite, SearchQuery } from '#http';
import type { Site } from '#kernel';
import { AdminController } from '../admin-controller.js';
import { NewProvider, ProviderPatch } from './providers.bodies.js';

@AdminController('login-providers')
export class ProvidersController {
  constructor(private readonly providers: LoginProviders) {}

  @Get()
  list(@CurrentSite() { realm }: Site, @Query() query: SearchQuery): Promise<Page<ProviderView>> {
    return this.providers.list(realm.id, query);
  }

  @Post()
  create(@CurrentSite() { realm }: Site, @Body() body: NewProvider): Promise<ProviderView> {
    return this.providers.create(realm.id, body);
  }

  @Get(':id')
  get(@CurrentSite() { realm }: Site, @Param('id') id: string): Promise<ProviderView> {
    return this.providers.get(realm.id, id);
  }

  @Patch(':id')
  patch(
    @CurrentSite() { realm }: Site,
    @Param('id') id: string,
    @Body() body: ProviderPatch,
  ): Promise<ProviderView> {
    return this.providers.change(realm.id, id, body);
  }

  @Delete(':id')
  @HttpCode(204)
  delete(@CurrentSite() { realm }: Site, @Param('id') id: string): Promise<void> {
    return this.providers.delete(realm.id, id);
  }
}
