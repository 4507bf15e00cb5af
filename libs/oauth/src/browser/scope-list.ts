import { type Html, html, type Row, rows } from '#views';

const SCOPES_IN_WORDS = new Map<string, Row>([
  ['openid', { icon: 'shield', title: 'Know who you are' }],
  ['profile', { icon: 'user', title: 'See your name' }],
  ['email', { icon: 'mail', title: 'See your e-mail address' }],
  ['roles', { icon: 'key', title: 'See your roles' }],
  ['offline_access', { icon: 'clock', title: 'Keep this access while you are away' }],
  ['admin', { icon: 'alert', title: 'Administer this realm, if you are an admin' }],
]);

/** An API's own scope has no words but its name. */
function inWords(scope: string): Row {
  return (
    SCOPES_IN_WORDS.get(scope) ?? {
      icon: 'link',
      title: html`<span>Act for you with <code>${scope}</code></span>`,
    }
  );
}

export function scopeList(scopes: string[]): Html {
  return rows(scopes.map(inWords));
}
