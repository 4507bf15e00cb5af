import { Get, Query } from '@nestjs/common';
import { CurrentSite, Field, is, Optional } from '#http';
import type { Site } from '#kernel';
import { html } from '#views';
import { form, formPage, input, newPassword } from './controls.js';
import { PageController, ReturnUrl } from './page-controller.js';

class TokenLink {
  @Field(is.token) token!: string;
  @Optional(is.oneOf(['sign-up'])) purpose?: string;
}

class UserTokenLink extends TokenLink {
  @Field(is.token) userId!: string;
}

@PageController()
export class MailedLinkPages {
  @Get('magic-login')
  magicLogin(
    @CurrentSite() site: Site,
    @Query() { userId, token }: UserTokenLink,
    @ReturnUrl() next: string,
  ): string {
    return formPage(
      site,
      'Sign in with your link',
      form({ action: '/api/account/magic-link/login', next, hidden: { userId, token }, button: 'Sign in' }),
      html`<p><a href="/login">Ask for a new link</a></p>`,
    );
  }

  @Get('reset-password')
  resetPassword(@CurrentSite() site: Site, @Query() { userId, token }: UserTokenLink): string {
    const fields = [newPassword('newPassword')];
    return formPage(
      site,
      'Choose a new password',
      form({
        action: '/api/account/reset-password',
        next: '/login',
        hidden: { userId, token },
        fields,
        button: 'Save',
      }),
      html`<p><a href="/forgot-password">Ask for a new link</a></p>`,
    );
  }

  @Get('verify-email')
  verifyEmail(@CurrentSite() site: Site, @Query() { token, purpose }: TokenLink): string {
    if (purpose !== 'sign-up') {
      const verify = form({
        action: '/api/account/email/verify',
        hidden: { token },
        button: 'Verify my address',
      });
      return formPage(site, 'Verify your address', verify);
    }
    const fields = [
      input(
        'Password, if you signed up in another browser',
        'password',
        'password',
        'new-password',
        'optional',
      ),
      input('User name, if you want another one', 'userName', 'text', 'username', 'optional'),
    ];
    const action = '/api/account/register/verify-email';
    return formPage(
      site,
      'Finish signing up',
      form({ action, next: '/login', hidden: { token }, fields, button: 'Create my account' }),
    );
  }

  @Get('bootstrap-admin')
  invitation(@CurrentSite() site: Site, @Query() { token }: TokenLink): string {
    const fields = [newPassword('password')];
    const action = '/api/account/bootstrap-admin';
    return formPage(
      site,
      'Become the first admin',
      form({ action, next: '/', hidden: { token }, fields, button: 'Accept' }),
    );
  }
}
