import { applyDecorators, Controller, UseInterceptors } from '@nestjs/common';
import { ApiBearerAuth, ApiCookieAuth, ApiTags } from '@nestjs/swagger';
import { Access, NoRateLimit } from '#kernel';
import { AuditInterceptor } from './audit/audit.interceptor.js';

/** Only admins get in, and each change is audited. */
export function AdminController(path: string): ClassDecorator {
  return applyDecorators(
    Controller(`api/admin/${path}`),
    Access('admin'),
    NoRateLimit('admin'),
    UseInterceptors(AuditInterceptor),
    ApiTags('Admin'),
    ApiCookieAuth(),
    ApiBearerAuth(),
  );
}
