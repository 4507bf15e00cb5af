import { applyDecorators, Controller, HttpCode, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';

export function AccountController(path = ''): ClassDecorator {
  return applyDecorators(Controller(`api/account/${path}`), ApiTags('Account'));
}

/** A POST that answers 200, since it does something rather than create something. */
export function Action(path: string | string[]): MethodDecorator {
  return applyDecorators(Post(path), HttpCode(200));
}
