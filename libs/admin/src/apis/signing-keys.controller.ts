import { Body, HttpCode, Post } from '@nestjs/common';
import { CurrentSite, is, Optional, Strict } from '#http';
import type { Site } from '#kernel';
import { SigningKeys } from '#oauth';
import { AdminController } from '../admin-controller.js';

@Strict()
class Rotation {
  @Optional(is.boolean) revokeOld?: boolean;
}

@AdminController('signing-keys')
export class SigningKeysController {
  constructor(private readonly keys: SigningKeys) {}

  @Post('rotate')
  @HttpCode(200)
  rotate(@CurrentSite() { realm }: Site, @Body() { revokeOld }: Rotation): Promise<{ kid: string }> {
    return this.keys.rotate(realm.id, revokeOld);
  }
}
