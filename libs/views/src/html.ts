const ENTITIES: Readonly<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": '&#39;',
};

/** Markup that is known to be safe. Everything else that enters a template is escaped. */
export class Html {
  constructor(readonly markup: string) {}
}

type Fragment = Html | string | number | undefined | readonly Html[];

function render(fragment: Fragment): string {
  if (fragment instanceof Html) return fragment.markup;
  if (typeof fragment === 'object') return fragment.map(render).join('');
  return String(fragment ?? '').replace(/[&<>"']/g, (character) => ENTITIES[character] ?? '');
}

export function html(literals: TemplateStringsArray, ...fragments: Fragment[]): Html {
  return new Html(literals.map((literal, index) => literal + render(fragments[index])).join(''));
}
