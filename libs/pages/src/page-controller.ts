import { applyDecorators, Controller, Query } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import { is } from '#http';
import { Access, NoRateLimit } from '#kernel';

/** A page only shows a form. A mail scanner can fetch it at will: the API route behind it does the work. */
export function PageController(): ClassDecorator {
  return applyDecorators(Controller(), Access('public'), NoRateLimit('read-only'), ApiExcludeController());
}

/** Where to go afterwards. Anything but a local path is dropped. */
export function ReturnUrl(): ParameterDecorator {
  return Query('returnUrl', { transform: (value: unknown) => (is.localPath.accepts(value) ? value : '/') });
}
