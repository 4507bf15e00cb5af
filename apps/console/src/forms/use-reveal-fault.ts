import { type RefObject, useEffect, useRef } from 'react';

/** After a refusal, unfolds the fields at fault and moves to the first, or else to the notice. */
export function useRevealFault(error: Error | null): RefObject<HTMLFormElement | null> {
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    if (!error) return;
    const faults = [...(form.current?.querySelectorAll('.fault, [role=alert]') ?? [])];
    for (const fault of faults) fault.closest('details')?.setAttribute('open', '');
    faults[0]?.closest('.field')?.querySelector<HTMLElement>('input, select, textarea')?.focus();
    faults[0]?.scrollIntoView({ block: 'nearest' });
  }, [error]);
  return form;
}
