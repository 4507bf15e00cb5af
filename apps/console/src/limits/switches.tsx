import type { ReactNode } from 'react';
import { Fold } from '../ui/layout.js';
import { Choice } from './choice.js';
import type { Editing } from './editing.js';

export function Switches({ editing }: { editing: Editing }): ReactNode {
  return (
    <Fold title="Switches" description="Settings that a preset brings along. Each can also be set alone.">
      <div className="columns">
        <Choice
          editing={editing}
          name="publicClientsBySource"
          label="Count public clients"
          options={[
            {
              value: true,
              label: 'For each source',
              hint: 'Anyone can claim a public client’s id, so each IP address has a counter of its own.',
            },
            {
              value: false,
              label: 'As a whole',
              hint: 'All users of a public client share one counter, which a stranger can spend.',
            },
          ]}
        />
        <Choice
          editing={editing}
          name="protocolErrorStyle"
          label="Error on OAuth routes"
          options={[
            {
              value: 'rate_limited',
              label: 'rate_limited',
              hint: 'A refusal names the policy, the dimension and the wait, as on every other route.',
            },
            { value: 'slow_down', label: 'slow_down', hint: 'The body of a refusal says only slow_down.' },
          ]}
        />
      </div>
    </Fold>
  );
}
