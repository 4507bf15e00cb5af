import { Module } from '@nestjs/common';
import { AccountModule } from '#account';
import { AuditModule } from '#audit';
import { ClientsModule } from '#clients';
import { OAuthModule } from '#oauth';
import { RateLimitingModule } from '#rate-limiting';
import { RealmsModule } from '#realms';
import { ApisController } from './apis/apis.controller.js';
import { SigningKeysController } from './apis/signing-keys.controller.js';
import { AppsController } from './apps/apps.controller.js';
import { AuthLogController } from './audit/auth-log.controller.js';
import { ClientsController } from './clients/clients.controller.js';
import { ProvidersController } from './providers/providers.controller.js';
import { RealmsController } from './realms/realms.controller.js';
import { RealmSettingsController } from './settings/realm-settings.controller.js';
import { UsersController } from './users/users.controller.js';

@Module({
  imports: [AccountModule, AuditModule, ClientsModule, OAuthModule, RateLimitingModule, RealmsModule],
  controllers: [
    ApisController,
    AppsController,
    AuthLogController,
    ClientsController,
    ProvidersController,
    RealmsController,
    RealmSettingsController,
    SigningKeysController,
    UsersController,
  ],
})
export class AdminModule {}
