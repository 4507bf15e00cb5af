import type { ReactNode } from 'react';
import { Checkbox } from '../ui/fields.js';
import { Card } from '../ui/layout.js';
import type { Editing } from './editing.js';
import type { Limit } from './limits.js';
import { formatNumber, perWindow } from './words.js';

/** An old manifest may give either number alone. */
function describe({ permitLimit, windowMinutes }: Partial<Limit>): string {
  const amount = permitLimit === undefined ? 'The old default' : formatNumber(permitLimit);
  return windowMinutes === undefined ? amount : `${amount} ${perWindow(windowMinutes)}`;
}

export function LegacyRules({ editing }: { editing: Editing }): ReactNode {
  const { catalogue, saved, draft, setDraft } = editing;
  const names = catalogue.legacyRules.filter((name) => saved.overrides[name] !== undefined);
  if (names.length === 0) return null;
  return (
    <Card
      title="Legacy rules"
      description="These limits per IP address come from an old manifest, and are never evaluated. While they are stored and no mode is chosen, the mode is LogOnly."
    >
      <dl className="legacy-rules" data-dropped={draft.clearLegacy}>
        {names.map((name) => (
          <div key={name}>
            <dt className="mono">{name}</dt>
            <dd>{describe(saved.overrides[name] as Partial<Limit>)}</dd>
          </div>
        ))}
      </dl>
      <Checkbox
        label="Drop the legacy rules"
        checked={draft.clearLegacy === true}
        onChange={(drops) => setDraft({ ...draft, clearLegacy: drops || undefined })}
      />
    </Card>
  );
}
