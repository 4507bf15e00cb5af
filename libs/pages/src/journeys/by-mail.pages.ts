import { Get, Res } from '@nestjs/common';
import type { Response } from 'express';
import { Config } from '#config';
import { CurrentSite } from '#http';
import type { Site } from '#kernel';
import { checkbox, codeField, html, linkButton } from '#views';
import { form } from '../form.js';
import { PageController } from '../page-controller.js';
import { BoundFor, Destination } from './destination.js';
import { expiredLink, incompleteLink, LinkParameters } from './mailed-link.js';
import { addressField, backToSignIn, journeyPage, sendAgain, SPAM_HINT, WHO } from './parts.js';

/** Signing in with a mailed code or link. */
@PageController()
export class ByMailPages {
  constructor(private readonly config: Config) {}

  @Get('login/code')
  code(@CurrentSite() site: Site, @BoundFor() destination: Destination): string {
    const request = { action: '/api/account/passwordless-otp/request' };
    const enter = form({
      action: '/api/account/passwordless-otp/login',
      next: destination.next,
      fields: [
        html`<input type="hidden" name="email" data-who />`,
        codeField({ autofocus: true }),
        checkbox({ label: 'Keep me signed in', name: 'rememberMe' }),
      ],
      button: 'Sign in',
    });
    return journeyPage(site, {
      title: 'Sign in with a code',
      lead: html`We will mail you six digits ${destination.toContinue}.`,
      body: form({
        ...request,
        fields: addressField(),
        button: 'Mail me a code',
        attributes: { 'data-then': 'sent' },
      }),
      footer: backToSignIn(destination),
      steps: {
        sent: {
          icon: 'mail',
          title: 'Check your mail',
          lead: html`If ${WHO} can sign in, a code is on its way. Enter it ${destination.toContinue}.`,
          body: [enter, sendAgain(request, 'email')],
        },
      },
    });
  }

  @Get('login/link')
  link(@CurrentSite() site: Site, @BoundFor() destination: Destination, @Res() response: Response): void {
    if (!this.config.magicLinks) return response.redirect(destination.via('/login/code'));
    const request = {
      action: '/api/account/magic-link/request',
      hidden: { returnUrl: destination.returnUrl },
    };
    const page = journeyPage(site, {
      title: 'Sign in with a link',
      lead: html`We will mail you a link ${destination.toContinue}.`,
      body: form({
        ...request,
        fields: addressField(),
        button: 'Mail me a link',
        attributes: { 'data-then': 'sent' },
      }),
      footer: backToSignIn(destination),
      steps: {
        sent: {
          icon: 'mail',
          title: 'Check your mail',
          lead: html`If ${WHO} has an account, a link is on its way. Open it in this browser
          ${destination.toContinue}.`,
          body: [sendAgain(request, 'email'), SPAM_HINT],
        },
      },
    });
    response.send(page);
  }

  @Get('magic-login')
  magicLogin(
    @CurrentSite() site: Site,
    @LinkParameters('userId', 'token') hidden: Record<string, string> | undefined,
    @BoundFor() destination: Destination,
  ): string {
    const offer = linkButton('Mail me a new link', destination.via('/login/link'));
    const footer = backToSignIn(destination);
    if (!hidden) return journeyPage(site, { ...incompleteLink(offer), footer });
    return journeyPage(site, {
      icon: 'link',
      title: 'Sign in with your link',
      lead: html`One more click ${destination.toContinue}.`,
      body: form({
        action: '/api/account/magic-link/login',
        next: destination.next,
        hidden,
        button: 'Sign in',
      }),
      footer,
      steps: { 'MagicLink.InvalidToken': expiredLink(offer) },
    });
  }
}
