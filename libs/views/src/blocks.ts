import { attributes, type Fragment, type Html, html } from './html.js';
import { icon, type IconName } from './icons.js';

export type Tone = 'neutral' | 'success' | 'warning' | 'error';

export function notice(tone: Tone, text: Fragment): Html {
  const role = tone === 'error' ? 'alert' : tone === 'success' && 'status';
  return html`<p ${attributes({ class: `notice ${tone}`, role })}>${text}</p>`;
}

export function badge(text: string, tone: Tone = 'neutral'): Html {
  return html`<span class="badge ${tone}">${text}</span>`;
}

export interface Row {
  icon?: IconName;
  title: Fragment;
  badge?: Fragment;
  detail?: Fragment;
  action?: Fragment;
}

function row({ icon: name, title, badge: mark, detail, action }: Row): Html {
  return html`<li class="row">
    ${name && icon(name)}
    <div class="row-text">
      <p class="row-title">${title} ${mark}</p>
      ${detail && html`<p class="hint">${detail}</p>`}
    </div>
    ${action}
  </li>`;
}

export function rows(items: readonly Row[]): Html {
  return html`<ul class="rows">
    ${items.map(row)}
  </ul>`;
}

/** A card of a wide page. */
export function section(about: { id: string; title: string; lead?: Fragment }, ...body: Fragment[]): Html {
  const { id, title, lead } = about;
  return html`<section class="section" id="${id}" aria-labelledby="${id}-title">
    <header>
      <h2 id="${id}-title">${title}</h2>
      ${lead && html`<p>${lead}</p>`}
    </header>
    ${body}
  </section>`;
}

export function divider(label: string): Html {
  return html`<p class="divider">${label}</p>`;
}

/** A quiet line at the end of a card. */
export function aside(text: Fragment): Html {
  return html`<p class="aside">${text}</p>`;
}
