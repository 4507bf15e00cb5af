import { Get, Query } from '@nestjs/common';
import { Installation } from '#account';
import { CurrentSite, Field, is } from '#http';
import type { Site } from '#kernel';
import { html } from '#views';
import { checkbox, form, formPage, input, newPassword } from './controls.js';
import { PageController } from './page-controller.js';

class SetUpLink {
  @Field(is.token) token!: string;
}

@PageController()
export class InstallPage {
  constructor(private readonly installation: Installation) {}

  @Get('install')
  async install(@CurrentSite() site: Site, @Query() { token }: SetUpLink): Promise<string> {
    if (await this.installation.isInitialized()) {
      return formPage(
        site,
        'Set-up is complete',
        html`<p>There is an admin already. <a href="/login">Sign in</a></p>`,
      );
    }
    const fields = [
      input('User name', 'admin.userName', 'text', 'username'),
      input('E-mail address', 'admin.email', 'email', 'email'),
      newPassword('admin.password'),
      checkbox('Let anyone sign up', 'realm.selfRegistration.enabled', true),
    ];
    return formPage(
      site,
      'Create the first admin',
      form({
        action: '/api/install/complete',
        next: '/login',
        hidden: { token },
        fields,
        button: 'Finish set-up',
      }),
    );
  }
}
