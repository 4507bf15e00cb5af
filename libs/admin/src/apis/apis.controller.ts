import { Body, Delete, Get, HttpCode, Patch, Post, Query } from '@nestjs/common';
import { resourceUri } from '#clients';
import type { Page } from '#database';
import { CurrentSite, Field, IdOf, is, Optional, SearchQuery, Strict } from '#http';
import type { Site } from '#kernel';
import { type Api, Apis } from '#oauth';
import { AdminController } from '../admin-controller.js';

@Strict()
export class NewApi {
  @Field(resourceUri) audience!: string;
  @Optional(is.listOf(is.scope)) scopes?: string[];
}

@Strict()
class ApiPatch {
  @Optional(resourceUri) audience?: string;
  @Optional(is.listOf(is.scope)) scopes?: string[];
}

@AdminController('apis')
export class ApisController {
  constructor(private readonly apis: Apis) {}

  @Get()
  list(@CurrentSite() { realm }: Site, @Query() query: SearchQuery): Promise<Page<Api>> {
    return this.apis.list(realm.id, query);
  }

  @Post()
  create(@CurrentSite() { realm }: Site, @Body() body: NewApi): Promise<Api> {
    return this.apis.create(realm.id, body);
  }

  @Get(':id')
  get(@CurrentSite() { realm }: Site, @IdOf('Api') id: string): Promise<Api> {
    return this.apis.get(realm.id, id);
  }

  @Patch(':id')
  patch(@CurrentSite() { realm }: Site, @IdOf('Api') id: string, @Body() body: ApiPatch): Promise<Api> {
    return this.apis.change(realm.id, id, body);
  }

  @Delete(':id')
  @HttpCode(204)
  delete(@CurrentSite() { realm }: Site, @IdOf('Api') id: string): Promise<void> {
    return this.apis.delete(realm.id, id);
  }
}
