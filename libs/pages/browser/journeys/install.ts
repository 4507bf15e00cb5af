import { type Json, post } from '../api.js';
import { onSubmit, proceed } from '../forms.js';
import { bodyOf } from '../values.js';
import { answerTo } from './journey.js';

onSubmit('[action$="/install/complete"]', async (form) => {
  const { email, password } = bodyOf(form).admin as Json;
  const answer = await answerTo(form);
  if (!answer) return;
  // Set-up is done whatever comes of this. Without a session, the console asks for a sign-in.
  await post('/api/account/login', { email, password }).catch(() => undefined);
  proceed(form, answer);
});
