import { showFaults } from '../feedback.js';
import { onSubmit, proceed, send } from '../forms.js';
import { confirmApp, draftApp } from './authenticator.js';
import { finish, prepare } from './sections.js';

async function makeChange(form: HTMLFormElement): Promise<void> {
  const { message } = await send(form);
  await finish(form, form.dataset.done ?? String(message));
}

async function deleteAccount(form: HTMLFormElement): Promise<void> {
  const input = form.elements.namedItem('confirmation') as HTMLInputElement;
  if (input.value.trim().toLowerCase() === input.dataset.expects) proceed(form, await send(form));
  else showFaults([[input, 'This is not the address of your account.']]);
}

onSubmit('[data-step=draft-app]', draftApp);
onSubmit('[data-step=confirm-app]', confirmApp);
onSubmit('[data-step=delete]', deleteAccount);
onSubmit('[data-section]:not([data-step])', makeChange);

document.querySelectorAll<HTMLElement>('.section').forEach(prepare);
