// The name or address that was typed follows a link to the next page.
import { leaveWho, takeWho } from './memory.js';

export function whoField(): HTMLInputElement | null {
  return document.querySelector('input[data-who]');
}

document.addEventListener('click', ({ target }) => {
  if ((target as Element).closest('a')) leaveWho(whoField()?.value ?? '');
});

const [field, who] = [whoField(), takeWho()];
if (field?.value === '' && (field.type !== 'email' || who.includes('@'))) field.value = who;
