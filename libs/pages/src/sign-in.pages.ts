import { Get, Res } from '@nestjs/common';
import type { Response } from 'express';
import { LoginProviders, PendingSignIns, Sessions } from '#account';
import { Config } from '#config';
import { CookieJar, Cookies, CurrentSite } from '#http';
import type { Site } from '#kernel';
import { type Html, html } from '#views';
import { checkbox, form, formPage, input } from './controls.js';
import { PageController, ReturnUrl } from './page-controller.js';

const USER_NAME = input('User name or e-mail address', 'userName', 'text', 'username');

@PageController()
export class SignInPages {
  constructor(
    private readonly sessions: Sessions,
    private readonly pending: PendingSignIns,
    private readonly providers: LoginProviders,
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
    const addPasskey = form({
      action: '/api/account/passkey/register',
      done: 'The passkey has been added.',
      button: 'Add a passkey',
    });
    const signOut = form({ action: '/api/account/logout', next: '/login', button: 'Sign out' });
    response.send(
      formPage(site, 'You are signed in', html`<p>as ${session.user.email}</p>`, addPasskey, signOut),
    );
  }

  @Get('login')
  async login(@CurrentSite() site: Site, @ReturnUrl() next: string): Promise<string> {
    const fields = [
      USER_NAME,
      input('Password', 'password', 'password', 'current-password'),
      checkbox('Keep me signed in', 'rememberMe'),
    ];
    const providers = (await this.providers.offered(site.realm.id)).map(({ slug, displayName }) => {
      const start = `/api/account/external-login/${slug}/start?returnUrl=${encodeURIComponent(next)}`;
      return html`<p><a href="${start}">Continue with ${displayName}</a></p>`;
    });
    return formPage(
      site,
      'Sign in',
      form({ action: '/api/account/login', next, fields, button: 'Sign in' }),
      form({ action: '/api/account/passkey/login', next, button: 'Use a passkey' }),
      ...(this.config.magicLinks ? [askForLink(next)] : []),
      ...providers,
      html`<p><a href="/forgot-password">Forgot your password?</a></p>`,
    );
  }

  @Get('forgot-password')
  forgotPassword(@CurrentSite() site: Site): string {
    const ask = form({
      action: '/api/account/forgot-password',
      fields: [USER_NAME],
      button: 'Mail me a reset link',
    });
    return formPage(site, 'Reset your password', ask);
  }

  @Get('second-factor')
  async secondFactor(
    @CurrentSite() site: Site,
    @Cookies() cookies: CookieJar,
    @ReturnUrl() next: string,
  ): Promise<string> {
    const due = (await this.pending.current(site.realm.id, cookies))?.proof.data.due ?? [];
    const enter = (action: string, label: string, button: string): Html =>
      form({
        action: `/api/account/${action}`,
        next,
        fields: [input(label, 'code', 'text', 'one-time-code')],
        button,
      });
    const byApp = [enter('mfa/login', 'Code from your authenticator app, or a recovery code', 'Verify')];
    const byMail = [
      form({ action: '/api/account/email-otp/login/request', button: 'Mail me a code' }),
      enter('email-otp/login', 'Code from the mail', 'Verify the mailed code'),
    ];
    return formPage(
      site,
      due.length > 0 ? 'One more step' : 'This sign-in has expired',
      ...due.flatMap((factor) => (factor === 'totp' ? byApp : byMail)),
      html`<p><a href="/login?returnUrl=${encodeURIComponent(next)}">Start again</a></p>`,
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
