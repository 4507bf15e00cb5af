import { applyDecorators, Controller, Param } from '@nestjs/common';
import { ApiCookieAuth, ApiTags } from '@nestjs/swagger';
import { is, Optional } from '#http';
import { Access, NoRateLimit, notFound } from '#kernel';

export function AdminController(path: string): ClassDecorator {
  return applyDecorators(
    Controller(`api/admin/${path}`),
    Access('admin'),
    NoRateLimit('admin'),
    ApiTags('Admin'),
    ApiCookieAuth(),
  );
}

/** The `id` in a path. One that is no UUID names nothing, and never reaches the database. */
export function IdOf(kind: string): ParameterDecorator {
  return Param('id', {
    transform: (id: string): string => {
      if (!is.uuid.accepts(id)) throw notFound(kind);
      return id.toLowerCase();
    },
  });
}

export class PageQuery {
  @Optional(is.integerInQuery(1, 1_000_000)) page?: number;
  @Optional(is.integerInQuery(1, 1000)) pageSize?: number;
  @Optional(is.text(254)) search?: string;
}
