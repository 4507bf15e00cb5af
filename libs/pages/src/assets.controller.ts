import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { Get, Param, Res } from '@nestjs/common';
import type { Response } from 'express';
import { notFound } from '#kernel';
import { PageController } from './page-controller.js';

@PageController()
export class AssetsController {
  private readonly scripts = new Map<string, string>();

  constructor() {
    const folder = dirname(createRequire(import.meta.url).resolve('#browser/forms.js'));
    for (const name of readdirSync(folder)) this.scripts.set(name, readFileSync(join(folder, name), 'utf8'));
  }

  @Get('assets/:name')
  script(@Param('name') name: string, @Res() response: Response): void {
    const script = this.scripts.get(name);
    if (script === undefined) throw notFound('Asset');
    response.type('text/javascript').send(script);
  }
}
