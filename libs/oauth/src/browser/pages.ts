import type { KoaContextWithOIDC } from 'oidc-provider';
import { siteOf } from '#http';
import type { Site } from '#kernel';
import { brandOf } from '#realms';
import { type Html, html, page } from '#views';
import { splitScope } from '../provider/scopes.js';

const SCOPES_IN_WORDS = new Map([
  ['openid', 'Know who you are'],
  ['profile', 'See your name'],
  ['email', 'See your e-mail address'],
  ['roles', 'See your roles'],
  ['offline_access', 'Keep this access while you are away'],
  ['admin', 'Administer this realm, if you are an admin'],
]);

function button(action: string, label: string, hidden: Record<string, unknown>, field?: Html): Html {
  const inputs = Object.entries(hidden).map(
    ([name, value]) => html`<input type="hidden" name="${name}" value="${String(value)}" />`,
  );
  return html`<form method="post" action="${action}">${inputs} ${field} <button>${label}</button></form>`;
}

function scopeList(scopes: string[]): Html {
  return html`<ul>
    ${scopes.map((scope) => html`<li>${SCOPES_IN_WORDS.get(scope) ?? scope}</li>`)}
  </ul>`;
}

export function show(ctx: KoaContextWithOIDC, title: string, ...parts: Html[]): void {
  ctx.type = 'html';
  ctx.body = page({ title, brand: brandOf(siteOf(ctx.req)), body: html`${parts}` });
}

function xsrfOf(ctx: KoaContextWithOIDC): unknown {
  return ctx.oidc.session?.state?.secret;
}

export function consentPage(
  { realm }: Site,
  action: string,
  about: { client: string; user: string; scopes: string[]; returnsTo?: string },
): string {
  const body = html`<p>You are signed in as ${about.user}. It asks to:</p>
    ${scopeList(about.scopes)}
    ${about.returnsTo && html`<p>You will be sent to <strong>${about.returnsTo}</strong>.</p>`}
    ${button(action, 'Allow', { decision: 'allow' })} ${button(action, 'Deny', { decision: 'deny' })}`;
  return page({ title: `Allow ${about.client}?`, brand: brandOf({ realm }), body });
}

export function showError(
  ctx: KoaContextWithOIDC,
  { error, error_description }: { error: string; error_description?: string },
): void {
  show(
    ctx,
    'That did not work',
    html`<p>Go back to the application, and try again.</p>`,
    html`<p><code>${error}</code>: ${error_description}</p>`,
  );
}

export function showCodeInput(ctx: KoaContextWithOIDC, error?: Error): void {
  if (error?.name === 'AbortedError')
    return show(ctx, 'The device was not connected', html`<p>You can close this page.</p>`);
  const field = html`<label
    >Code shown on your device
    <input name="user_code" autocomplete="off" autocapitalize="characters" required
  /></label>`;
  const refusal = html`<p role="alert">That code is wrong, used or expired.</p>`;
  show(
    ctx,
    'Connect a device',
    ...(error ? [refusal] : []),
    button('/connect/verify', 'Continue', { xsrf: xsrfOf(ctx) }, field),
  );
}

export function showCodeConfirmation(ctx: KoaContextWithOIDC, client: string, userCode: string): void {
  const hidden = { xsrf: xsrfOf(ctx), user_code: userCode };
  show(
    ctx,
    `Connect ${client}?`,
    html`<p>Go on only if you started this yourself, and your device shows <strong>${userCode}</strong>.</p>`,
    html`<p>It asks to:</p>`,
    scopeList(splitScope(ctx.oidc.deviceCode?.params?.scope)),
    button('/connect/verify', 'Connect', { ...hidden, confirm: 'yes' }),
    button('/connect/verify', 'Cancel', { ...hidden, abort: 'yes' }),
  );
}

export function showLogoutQuestion(ctx: KoaContextWithOIDC): void {
  show(ctx, 'Sign out?', button('/connect/logout/confirm', 'Sign out', { xsrf: xsrfOf(ctx), logout: 'yes' }));
}
