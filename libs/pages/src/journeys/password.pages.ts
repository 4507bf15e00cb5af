import { Get } from '@nestjs/common';
import { CurrentSite } from '#http';
import type { Site } from '#kernel';
import { html, linkButton, newPasswordField } from '#views';
import { form } from '../form.js';
import { PageController } from '../page-controller.js';
import { BoundFor, Destination } from './destination.js';
import { expiredLink, incompleteLink, LinkParameters } from './mailed-link.js';
import { backToSignIn, journeyPage, nameField, sendAgain, SPAM_HINT, WHO } from './parts.js';

@PageController()
export class PasswordPages {
  @Get('forgot-password')
  forgot(@CurrentSite() site: Site, @BoundFor() destination: Destination): string {
    const request = { action: '/api/account/forgot-password' };
    return journeyPage(site, {
      title: 'Reset your password',
      lead: html`We will mail you a link. Choose a new password there ${destination.toContinue}.`,
      body: form({
        ...request,
        fields: nameField(),
        button: 'Mail me a reset link',
        attributes: { 'data-then': 'sent', 'data-detour': destination.next },
      }),
      footer: backToSignIn(destination),
      steps: {
        sent: {
          icon: 'mail',
          title: 'Check your mail',
          lead: html`If ${WHO} has an account, a reset link is on its way. It works for one hour.`,
          body: [sendAgain(request, 'userName'), SPAM_HINT],
        },
      },
    });
  }

  @Get('reset-password')
  reset(
    @CurrentSite() site: Site,
    @LinkParameters('userId', 'token') hidden: Record<string, string> | undefined,
    @BoundFor() destination: Destination,
  ): string {
    const offer = linkButton('Mail me a new link', destination.via('/forgot-password'));
    const footer = backToSignIn(destination);
    if (!hidden) return journeyPage(site, { ...incompleteLink(offer), footer });
    return journeyPage(site, {
      icon: 'lock',
      title: 'Choose a new password',
      lead: 'This also signs you out everywhere.',
      body: form({
        action: '/api/account/reset-password',
        next: destination.via('/login', { after: 'reset' }),
        hidden,
        fields: newPasswordField({ label: 'New password', name: 'newPassword', autofocus: true }),
        button: 'Save password',
        attributes: { 'data-rejoin': true },
      }),
      footer,
      steps: { 'PasswordReset.InvalidToken': expiredLink(offer) },
    });
  }
}
