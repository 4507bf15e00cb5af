import { Module } from '@nestjs/common';
import { AccountModule } from '#account';
import { AuditModule } from '#audit';
import { ClientsModule } from '#clients';
import { RateLimitingModule } from '#rate-limiting';
import { RealmsModule } from '#realms';
import { AppsController } from './apps/apps.controller.js';
import { AuthLogController } from './audit/auth-log.controller.js';
import { ClientsController } from './clients/clients.controller.js';
import { ProvidersController } from './providers/providers.controller.js';
import { RealmsController } from './realms/realms.controller.js';
import { RealmSettingsController } from './settings/realm-settings.controller.js';
import { UsersController } from './users/users.controller.js';

@Module({
  imports: [AccountModule, AuditModule, ClientsModule, RateLimitingModule, RealmsModule],
  controllers: [
    AppsController,
    AuthLogController,
    ClientsController,
    ProvidersController,
    RealmsController,
    RealmSettingsController,
    UsersController,
  ],
})
export class AdminModule {}
