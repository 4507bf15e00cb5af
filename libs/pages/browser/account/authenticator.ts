import { send } from '../forms.js';
import { byId, openDialog } from './dialogs.js';
import { finish } from './sections.js';

export async function draftApp(form: HTMLFormElement): Promise<void> {
  const { sharedKey = '', authenticatorUri = '', qrCode = '' } = (await send(form)) as Record<string, string>;
  byId('app-key').textContent = sharedKey.replace(/.{4}(?!$)/g, '$& ');
  byId('app-link').setAttribute('href', authenticatorUri);
  Object.assign(byId('app-qr'), { src: qrCode, hidden: !qrCode });
  openDialog('confirm-app');
}

export async function confirmApp(form: HTMLFormElement): Promise<void> {
  const codes = (await send(form)).recoveryCodes as string[];
  await finish(form, form.dataset.done ?? '');
  byId('recovery-codes').replaceChildren(
    ...codes.map((textContent) => Object.assign(document.createElement('li'), { textContent })),
  );
  byId('recovery-file').setAttribute(
    'href',
    `data:text/plain,${encodeURIComponent(`${codes.join('\n')}\n`)}`,
  );
  openDialog('recovery');
}

// No secret stays in a page that may be left open.
byId('confirm-app').addEventListener('close', () => {
  byId('app-key').replaceChildren();
  byId('app-link').removeAttribute('href');
  byId('app-qr').removeAttribute('src');
});

byId('recovery').addEventListener('close', () => {
  byId('recovery-codes').replaceChildren();
  byId('recovery-file').removeAttribute('href');
});
