import { Module } from '@nestjs/common';
import { AccountModule } from '#account';
import { AssetsController } from './assets.controller.js';
import { InstallPage } from './install.page.js';
import { MailedLinkPages } from './mailed-link.pages.js';
import { SignInPages } from './sign-in.pages.js';

@Module({
  imports: [AccountModule],
  controllers: [AssetsController, InstallPage, MailedLinkPages, SignInPages],
})
export class PagesModule {}
