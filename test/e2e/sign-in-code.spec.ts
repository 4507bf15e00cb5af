import { MINUTE } from '#kernel';
import { inParallel, inSequence, tally } from '../support/http-client.js';
import { useApp } from '../support/test-app.js';

const app = useApp();
const email = 'ann@example.org';

const ask = (body: object = { email }, path = 'passwordless-otp/request') =>
  app.client().post(`/api/account/${path}`, body);
const enter = (code: string, browser = app.client()) =>
  browser.post('/api/account/passwordless-otp/login', { email, code });
const codes = async () => (await app.mailTo(email)).map((mail) => mail.code);
const wrong = (...live: string[]) => ['000000', '111111', '222222'].find((code) => !live.includes(code))!;
const users = () => app.sql('SELECT id FROM account WHERE email = $1', [email]);

describe('signing in by mailed code', () => {
  it.each(['passwordless-otp/request', 'native/otp/request', 'native/register'])(
    'creates the user only once the code from %s is entered',
    async (path) => {
      expect((await ask({ email, firstName: 'Ann' }, path)).status).toBe(200);
      const [code] = await codes();
      expect(await users()).toEqual([]);

      const browser = app.client();
      expect((await enter(code, browser)).body).toEqual({ message: 'Login successful' });
      const me = await browser.get('/api/account/me');
      expect(me.body).toMatchObject({ email, firstName: 'Ann', emailVerified: true, isAdmin: false });
    },
  );

  it('signs a known user in, verifies the address, and leaves the name alone', async () => {
    const { id } = await app.create('users', { email, firstName: 'Ann' });
    await ask({ email, firstName: 'Mallory' });
    const browser = app.client();
    await enter((await codes())[0], browser);
    expect((await browser.get('/api/account/me')).body).toMatchObject({
      id,
      firstName: 'Ann',
      emailVerified: true,
    });
  });

  it('takes a code with spaces in it', async () => {
    await ask();
    const [code] = await codes();
    expect((await enter(` ${code.slice(0, 3)} ${code.slice(3)} `)).status).toBe(200);
  });

  it('lets one of 12 parallel redemptions through', async () => {
    await ask();
    const [code] = await codes();
    expect(tally(await inParallel(12, () => enter(code)))).toEqual({ 200: 1, 400: 11 });
    expect(await users()).toHaveLength(1);
  });

  it('keeps an earlier code valid, and ends the others when one is used', async () => {
    await ask();
    await codes();
    await ask();
    const [first, second] = await codes();
    expect((await enter(first)).status).toBe(200);
    expect((await enter(second)).body.error).toBe('PasswordlessOtp.InvalidCode');
  });

  it('takes the right code at the third attempt', async () => {
    await ask();
    const [code] = await codes();
    await inSequence(2, () => enter(wrong(code)));
    expect((await enter(code)).status).toBe(200);
  });

  it('counts three wrong guesses against every live code, in LogOnly too', async () => {
    await app.patchSettings({ authRateLimits: { mode: 'LogOnly' } });
    await inSequence(2, () => ask());
    const live = await codes();
    await inParallel(3, () => enter(wrong(...live)));
    expect(tally([await enter(live[0]), await enter(live[1])])).toEqual({ 400: 2 });
  });

  it.each([
    [10 * MINUTE - 1, 200],
    [10 * MINUTE, 400],
  ])('after %i ms answers %i', async (age, status) => {
    await ask();
    const [code] = await codes();
    app.clock.advance(age);
    expect((await enter(code)).status).toBe(status);
  });

  it('is worthless in another realm', async () => {
    const { host } = await app.addRealm('other');
    await ask();
    const [code] = await codes();
    expect((await enter(code, app.client({ host }))).status).toBe(400);
    expect((await enter(code)).status).toBe(200);
  });

  it.each([{ enabled: false }, { allowedDomains: ['example.com'] }])(
    'with selfRegistration %j, answers as usual, mails no stranger, and refuses a code sent before',
    async (selfRegistration) => {
      const usual = await ask();
      const [code] = await codes();
      await app.patchSettings({ selfRegistration });
      expect((await ask()).text).toBe(usual.text);
      expect(await codes()).toHaveLength(1);
      expect((await enter(code)).status).toBe(400);
      expect(await users()).toEqual([]);
    },
  );

  it('has no native routes, and spends nothing on them, when native grants are off', async () => {
    await app.patchSettings({ nativeGrants: { enabled: false } });
    expect(tally(await inSequence(6, () => ask({ email }, 'native/register')))).toEqual({ 404: 6 });
    expect((await ask()).status).toBe(200);
  });
});
