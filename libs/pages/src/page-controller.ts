import { applyDecorators, Controller } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import { Access, NoRateLimit } from '#kernel';

/** A page only shows a form. A mail scanner can fetch it at will: the API route behind it does the work. */
export function PageController(): ClassDecorator {
  return applyDecorators(Controller(), Access('public'), NoRateLimit('read-only'), ApiExcludeController());
}
