import { DAY, HOUR } from '#kernel';
import { startApp, useApp } from '../support/test-app.js';

const ann = { email: 'ann@example.org', password: 'correct horse' };
const sessionCookie = ({ headers }: any) =>
  headers['set-cookie'].find((line: string) => line.startsWith('Modgud.Auth='));

describe('a session', () => {
  const app = useApp({}, 'all');
  const statusWith = async (token: string, host?: string) =>
    (await app.client({ host }).get('/api/account/me', { cookie: `Modgud.Auth=${token}` })).status;
  const signIn = async (browser = app.client(), fields = {}) => {
    await browser.post('/api/account/login', { ...ann, ...fields });
    return browser.cookies.get('Modgud.Auth');
  };
  beforeAll(() => app.create('users', ann));

  it('is an HttpOnly, SameSite cookie that is stored hashed', async () => {
    const browser = app.client();
    expect(sessionCookie(await browser.post('/api/account/login', ann))).toMatch(/; HttpOnly; SameSite=Lax$/);
    expect(JSON.stringify(await app.sql('SELECT * FROM session'))).not.toContain(
      browser.cookies.get('Modgud.Auth'),
    );
  });

  it('is new at each sign-in, and ends the one before', async () => {
    const browser = app.client();
    const [first, second] = [await signIn(browser), await signIn(browser)];
    expect([await statusWith(first), await statusWith(second)]).toEqual([401, 200]);
  });

  it('ends on the server at logout', async () => {
    const browser = app.client();
    const token = await signIn(browser);
    expect((await browser.post('/api/account/logout')).status).toBe(200);
    expect([browser.cookies.has('Modgud.Auth'), await statusWith(token)]).toEqual([false, 401]);
  });

  it.each([
    [false, 12 * HOUR],
    [true, 30 * DAY],
  ])('with rememberMe %s lasts %i ms', async (rememberMe, lifetime) => {
    const token = await signIn(app.client(), { rememberMe });
    app.clock.advance(lifetime - 1);
    expect(await statusWith(token)).toBe(200);
    app.clock.advance(1);
    expect(await statusWith(token)).toBe(401);
  });

  it('is worthless in another realm, and a malformed one is none', async () => {
    const { host } = await app.addRealm('other');
    expect([
      await statusWith(await signIn(), host),
      await statusWith('%E0%A4%A'),
      await statusWith('%00'),
    ]).toEqual([401, 401, 401]);
  });
});

it('the session and device cookies are Secure when PUBLIC_URL is HTTPS', async () => {
  const app = await startApp({ PUBLIC_URL: 'https://localhost' });
  await app.create('users', ann);
  const answer = await app.client().post('/api/account/login', ann);
  await app.stop();
  expect(sessionCookie(answer)).toContain('; Secure');
  expect(answer.headers['set-cookie']).toContainEqual(expect.stringMatching(/^Modgud\.Device=.*; Secure/));
});
