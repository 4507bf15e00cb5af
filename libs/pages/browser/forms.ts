// Sends each form to the API route in its `action`, so the pages have no way in of their own.
import { type Json, post, Refusal } from './api.js';
import { passkeyBody } from './passkeys.js';

/** A name such as `admin.email` nests, and a checkbox is a boolean. An empty field is left out. */
function bodyOf(form: HTMLFormElement): Json {
  const body: Json = {};
  for (const input of form.querySelectorAll('input')) {
    const [name = '', ...parents] = input.name.split('.').reverse();
    const parent = parents.reduceRight((outer, key) => (outer[key] ??= {}) as Json, body);
    if (input.type === 'checkbox') parent[name] = input.checked;
    else if (input.value !== '') parent[name] = input.value;
  }
  return body;
}

function say(form: HTMLFormElement, role: 'alert' | 'status', text: string): void {
  const notice = Object.assign(document.createElement('p'), { role, textContent: text });
  form.prepend(notice);
}

async function submit(form: HTMLFormElement): Promise<void> {
  form.querySelector('[role]')?.remove();
  form.ariaBusy = 'true';
  try {
    const { next, done } = form.dataset;
    const answer = await post(
      form.action,
      form.action.includes('/passkey/') ? await passkeyBody(form.action) : bodyOf(form),
    );
    if (answer.requiresMfa) location.replace(`/second-factor?returnUrl=${encodeURIComponent(next ?? '/')}`);
    else if (next) location.replace(next);
    else say(form, 'status', done || String(answer.message));
  } catch (error) {
    say(
      form,
      'alert',
      error instanceof Refusal ? error.message : 'The server cannot be reached. Please try again.',
    );
  } finally {
    form.ariaBusy = 'false';
  }
}

for (const form of document.forms) {
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    if (form.ariaBusy !== 'true') void submit(form);
  });
}
