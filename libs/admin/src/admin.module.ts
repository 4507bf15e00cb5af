import { Module } from '@nestjs/common';
import { AccountModule } from '#account';
import { ClientsModule } from '#clients';
import { RateLimitingModule } from '#rate-limiting';
import { RealmsModule } from '#realms';
import { AppsController } from './apps/apps.controller.js';
import { ClientsController } from './clients/clients.controller.js';
import { RealmSettingsController } from './settings/realm-settings.controller.js';
import { UsersController } from './users/users.controller.js';

@Module({
  imports: [AccountModule, ClientsModule, RateLimitingModule, RealmsModule],
  controllers: [AppsController, ClientsController, RealmSettingsController, UsersController],
})
export class AdminModule {}
