import type { ReactNode } from 'react';
import { Notice } from '../ui/feedback.js';
import { Fold } from '../ui/layout.js';
import { Choice, inForce } from './choice.js';
import type { Editing } from './editing.js';
import { LaneShares, percentsIn } from './lane-shares.js';
import { LANE_LABELS, LANES } from './lanes.js';
import { switchInForce } from './switch-form.js';
import { ValuedSwitch } from './valued-switch.js';

const OWNER_LANE =
  'A device on which the user has signed in has target counters of its own, which strangers cannot spend.';

export function Hardening({ editing }: { editing: Editing }): ReactNode {
  const valued = (['oneInbox', 'budgetLanes', 'challenge'] as const).map((name) =>
    switchInForce(editing, name),
  );
  const on = [...valued, inForce(editing, 'ownerLane')].filter(Boolean).length;
  return (
    <Fold
      title="Hardening"
      description={`Keeps an attacker from turning the limits on your users. Switches on: ${on} of 4.`}
    >
      <ValuedSwitch
        editing={editing}
        name="oneInbox"
        label="One inbox"
        hint="One ceiling for a mailbox, over all kinds of mail and aliases such as +tags."
        fields={[
          { name: 'permitLimit', label: 'Mails' },
          { name: 'windowMinutes', label: 'In minutes' },
          { name: 'burst', label: 'At once', placeholder: 'All' },
        ]}
      />
      <div className="switch">
        <Choice
          editing={editing}
          name="ownerLane"
          label="Owner lane"
          options={[
            { value: true, label: 'On', hint: OWNER_LANE },
            {
              value: false,
              label: 'Off',
              hint: 'A user shares the target counters with whoever names them.',
            },
          ]}
        />
      </div>
      <ValuedSwitch
        editing={editing}
        name="budgetLanes"
        label="Budget lanes"
        hint="Divides each mail budget. A request takes the first lane that it qualifies for and that has room. A light source is an IP address that has asked for little."
        fields={LANES.map((lane) => ({ name: lane, label: `${LANE_LABELS[lane]}, %`, placeholder: '0' }))}
      >
        <LaneShares editing={editing} />
      </ValuedSwitch>
      <ValuedSwitch
        editing={editing}
        name="challenge"
        label="Challenge"
        hint="A request that has no other lane left is offered a proof of work. The hosted pages solve it unasked."
        fields={[
          {
            name: 'difficulty',
            label: 'Difficulty',
            hint: 'PBKDF2 rounds that a solution takes on average.',
          },
        ]}
      />
      <Mismatch editing={editing} />
    </Fold>
  );
}

/** The challenge and its lane work only together. */
function Mismatch({ editing }: { editing: Editing }): ReactNode {
  const share = switchInForce(editing, 'budgetLanes') ? percentsIn(editing)?.challenge : 0;
  const isOffered = Boolean(switchInForce(editing, 'challenge'));
  if (share === undefined || isOffered === share > 0) return null;
  return isOffered ? (
    <Notice tone="warning" title="The challenge needs a challenge lane">
      None is offered until the budget lanes are on and give challenges a share.
    </Notice>
  ) : (
    <Notice tone="warning" title="The challenge lane is unused without the challenge">
      Nobody can spend {share}% of each mail budget. Turn the challenge on, or give that share to another
      lane.
    </Notice>
  );
}
