import { Get, Query } from '@nestjs/common';
import { CurrentSite } from '#http';
import type { Site } from '#kernel';
import { field, html, linkButton, newPasswordField, VERBATIM } from '#views';
import { form } from '../form.js';
import { PageController } from '../page-controller.js';
import { BoundFor, Destination, HOME } from './destination.js';
import { expiredLink, incompleteLink, LinkParameters } from './mailed-link.js';
import {
  addressField,
  backToSignIn,
  goBack,
  type JourneyPage,
  journeyPage,
  SPAM_HINT,
  WHO,
} from './parts.js';

type Link = Record<string, string> | undefined;

@PageController()
export class SignUpPages {
  @Get('sign-up')
  signUp(@CurrentSite() site: Site, @BoundFor() destination: Destination): string {
    const { enabled, allowedDomains } = site.realm.settings.selfRegistration;
    const footer = html`Have an account? <a href="${destination.via('/login')}">Sign in</a>`;
    if (!enabled) {
      const lead = 'Accounts are made by an admin here. Ask yours for one.';
      return journeyPage(site, { icon: 'lock', title: 'Sign-up is closed', lead, footer });
    }
    const hint =
      allowedDomains.length > 0
        ? 'Only some domains can sign up. Use the address that you were asked to.'
        : undefined;
    const fields = [
      html`<div class="pair">
        ${field({ label: 'First name', name: 'firstName', autocomplete: 'given-name', optional: true, autofocus: true })}
        ${field({ label: 'Last name', name: 'lastName', autocomplete: 'family-name', optional: true })}
      </div>`,
      addressField({ hint, autofocus: false }),
      newPasswordField(),
    ];
    return journeyPage(site, {
      title: 'Create your account',
      lead: destination.client ? destination.toContinue : 'It takes a minute.',
      body: form({
        action: '/api/account/register',
        fields,
        button: 'Sign up',
        attributes: { 'data-then': 'sent', 'data-detour': destination.next },
      }),
      footer,
      steps: {
        sent: {
          icon: 'mail',
          title: 'Check your mail',
          lead: html`If ${WHO} can sign up, a link is on its way. Open it ${destination.toContinue}.`,
          body: [goBack('Change address'), SPAM_HINT],
        },
      },
    });
  }

  @Get('verify-email')
  verifyEmail(
    @CurrentSite() site: Site,
    @LinkParameters('token') link: Link,
    @Query('purpose') purpose: unknown,
    @BoundFor() destination: Destination,
  ): string {
    return journeyPage(site, purpose === 'sign-up' ? finishSignUp(link, destination) : verifyAddress(link));
  }
}

function finishSignUp(hidden: Link, destination: Destination): JourneyPage {
  const offer = linkButton('Sign up again', destination.via('/sign-up'));
  const footer = backToSignIn(destination);
  if (!hidden) return { ...incompleteLink(offer), footer };
  const fields = [
    html`<div hidden data-needed-after="Registration.PasswordRequired">${newPasswordField()}</div>`,
    html`<div hidden data-needed-after="Registration.UserNameTaken">
      ${field({ label: 'User name', name: 'userName', autocomplete: 'username', input: VERBATIM })}
    </div>`,
  ];
  return {
    icon: 'user',
    title: 'Finish signing up',
    lead: 'One more click confirms your address.',
    body: form({
      action: '/api/account/register/verify-email',
      next: destination.via('/login', { after: 'sign-up' }),
      hidden,
      fields,
      button: 'Create my account',
      attributes: { 'data-rejoin': true },
    }),
    footer,
    steps: { 'Registration.InvalidToken': expiredLink(offer) },
  };
}

function verifyAddress(hidden: Link): JourneyPage {
  const offer = linkButton('Get a new link in your account', HOME);
  if (!hidden) return incompleteLink(offer);
  return {
    icon: 'mail',
    title: 'Verify your address',
    lead: 'One more click confirms that it is yours.',
    body: form({
      action: '/api/account/email/verify',
      hidden,
      button: 'Verify my address',
      attributes: { 'data-then': 'verified' },
    }),
    steps: {
      verified: {
        icon: 'check',
        title: 'Your address is verified',
        lead: 'You can close this page.',
        body: linkButton('Go to your account', HOME, { kind: 'secondary' }),
      },
      'EmailVerification.InvalidToken': expiredLink(offer),
    },
  };
}
