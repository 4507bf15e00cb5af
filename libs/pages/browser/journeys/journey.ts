import { type Json, Refusal } from '../api.js';
import { onSubmit, proceed, send } from '../forms.js';
import { leaveReturnUrl, leaveWho, takeReturnUrl } from './memory.js';
import { showStep } from './steps.js';
import { whoField } from './who.js';

/** Sends a form. Gives nothing if it was refused, and the page has a step for that. */
export async function answerTo(form: HTMLFormElement): Promise<Json | undefined> {
  try {
    return await send(form);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (showStep(error.code)) return undefined;
    const needed = form.querySelector(`[data-needed-after="${CSS.escape(error.code)}"]`);
    needed?.removeAttribute('hidden');
    needed?.querySelector('input')?.focus();
    throw error;
  }
}

/** Back from the mailbox, on to the sign-in that was left for it. That page checks the return URL. */
function rejoin(form: HTMLFormElement, { email }: Json): void {
  const [next, returnUrl] = [new URL(form.dataset.next ?? '', location.href), takeReturnUrl()];
  if (returnUrl && !next.searchParams.has('returnUrl')) next.searchParams.set('returnUrl', returnUrl);
  form.dataset.next = next.href;
  if (typeof email === 'string') leaveWho(email);
}

onSubmit('form', async (form) => {
  const answer = await answerTo(form);
  if (!answer) return;
  const { then, detour } = form.dataset;
  if (detour) leaveReturnUrl(detour);
  if ('rejoin' in form.dataset) rejoin(form, answer);
  if (then) showStep(then, whoField()?.value.trim());
  else proceed(form, answer);
});
