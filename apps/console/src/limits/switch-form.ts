import { pruned, type SwitchForm } from './draft.js';
import type { Editing } from './editing.js';
import type { ValuedSwitches } from './limits.js';

export type SwitchName = keyof ValuedSwitches;

export function toSwitchForm(values: object | false): SwitchForm {
  return values && Object.fromEntries(Object.entries(values).map(([field, value]) => [field, String(value)]));
}

function stored({ saved }: Editing, name: SwitchName): SwitchForm | null {
  const values = saved.overrides[name];
  return values === undefined ? null : toSwitchForm(values);
}

/** `null` if it is left to be inherited. */
export function ownSwitch(editing: Editing, name: SwitchName): SwitchForm | null {
  const change = editing.draft.switches?.[name];
  return change === undefined ? stored(editing, name) : change;
}

export function switchInForce(editing: Editing, name: SwitchName): SwitchForm {
  return ownSwitch(editing, name) ?? toSwitchForm(editing.shown.inherited[name]);
}

export function setSwitch(editing: Editing, name: SwitchName, form: SwitchForm | null): void {
  const { draft, setDraft } = editing;
  const isAsSaved = JSON.stringify(form) === JSON.stringify(stored(editing, name));
  setDraft({ ...draft, switches: pruned({ ...draft.switches, [name]: isAsSaved ? undefined : form }) });
}
