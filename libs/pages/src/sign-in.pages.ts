import { Get, Query, Res } from '@nestjs/common';
import type { Response } from 'express';
import { Sessions } from '#account';
import { Config } from '#config';
import { CookieJar, Cookies, CurrentSite, Field, is } from '#http';
import type { Site } from '#kernel';
import { type Html, html } from '#views';
import { checkbox, form, formPage, input } from './controls.js';
import { PageController, ReturnUrl } from './page-controller.js';

class UserLink {
  @Field(is.token) userId!: string;
  @Field(is.token) token!: string;
}

@PageController()
export class SignInPages {
  constructor(
    private readonly sessions: Sessions,
    private readonly config: Config,
  ) {}

  @Get()
  async home(
    @CurrentSite() site: Site,
    @Cookies() cookies: CookieJar,
    @Res() response: Response,
  ): Promise<void> {
    const session = await this.sessions.current(site.realm.id, cookies);
    if (!session) return response.redirect('/login');
    const signOut = form({ action: '/api/account/logout', next: '/login', button: 'Sign out' });
    response.send(formPage(site, 'You are signed in', html`<p>as ${session.user.email}</p>`, signOut));
  }

  @Get('login')
  login(@CurrentSite() site: Site, @ReturnUrl() next: string): string {
    const fields = [
      input('User name or e-mail address', 'userName', 'text', 'username'),
      input('Password', 'password', 'password', 'current-password'),
      checkbox('Keep me signed in', 'rememberMe'),
    ];
    const password = form({ action: '/api/account/login', next, fields, button: 'Sign in' });
    return formPage(site, 'Sign in', password, ...(this.config.magicLinks ? [askForLink(next)] : []));
  }

  @Get('magic-login')
  magicLogin(
    @CurrentSite() site: Site,
    @Query() { userId, token }: UserLink,
    @ReturnUrl() next: string,
  ): string {
    return formPage(
      site,
      'Sign in with your link',
      form({ action: '/api/account/magic-link/login', next, hidden: { userId, token }, button: 'Sign in' }),
      html`<p><a href="/login">Ask for a new link</a></p>`,
    );
  }
}

function askForLink(returnUrl: string): Html {
  return form({
    action: '/api/account/magic-link/request',
    hidden: { returnUrl },
    fields: [input('Or get a link at your e-mail address', 'email', 'email', 'email')],
    button: 'Mail me a link',
  });
}
