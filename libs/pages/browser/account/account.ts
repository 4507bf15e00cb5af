import { Refusal, request } from '../api.js';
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
  const typed = input.value.trim().toLowerCase();
  if (typed !== input.dataset.expects)
    return showFaults([[input, 'This is not the address of your account.']]);
  // The route deletes whoever is signed in, and another tab may have changed that since this page was loaded.
  const { email } = await request('GET', '/api/account/me');
  if (email !== typed)
    throw new Refusal(`You are now signed in as ${String(email)}, so nothing was deleted. Reload the page.`);
  proceed(form, await send(form));
}

onSubmit('[data-step=draft-app]', draftApp);
onSubmit('[data-step=confirm-app]', confirmApp);
onSubmit('[data-step=delete]', deleteAccount);
onSubmit('[data-section]:not([data-step])', makeChange);

document.querySelectorAll<HTMLElement>('.section').forEach(prepare);
