import { inSequence, tally } from '../support/http-client.js';
import { useApp } from '../support/test-app.js';

const app = useApp({}, 'all');
const REQUEST = '/api/account/magic-link/request';
const email = 'ann@example.org';
const counters = () => app.sql('SELECT * FROM modgud_auth_rate_limit ORDER BY subject, name');

describe('a bad body', () => {
  it.each([
    ['broken JSON', '{"email":', 400, 'Request.MalformedBody'],
    ['a bare string', '"ann"', 400, 'Request.MalformedBody'],
    ['deep nesting', `{"email":${'['.repeat(20_000)}${']'.repeat(20_000)}}`, 400, 'Validation.Failed'],
    ['a list', [], 400, 'Validation.Failed'],
    ['none', undefined, 400, 'Validation.Failed'],
    ['over 64 KiB', { email, padding: 'x'.repeat(65_536) }, 413, 'Request.TooLarge'],
  ])('%s is refused, and spends nothing', async (_, body, status, error) => {
    const before = await counters();
    expect(await app.client().post(REQUEST, body)).toMatchObject({ status, body: { error } });
    expect(await counters()).toEqual(before);
  });

  it.each([
    [{ email: [email] }, 'email'],
    [{ email: 5 }, 'email'],
    [{ email: 'ann@exa\u200dmple.org' }, 'email'],
    [{ email: 'an\u200bn@example.org' }, 'email'],
    [{ email: '=?utf-8?q?x=40evil.test?=@example.org' }, 'email'],
    [{ email: 'no address' }, 'email'],
    [{ email: `${email}\r\nBcc: eve@example.org` }, 'email'],
    [{ email: `${email},eve@example.org` }, 'email'],
    [{ email: '"ann"@example.org' }, 'email'],
    [{ email: 'a\u0000@example.org' }, 'email'],
    [{ email: 'a\ud800@example.org' }, 'email'],
    [{ email: `ann@${'example.'.repeat(31)}org` }, 'email'],
    [{ email, Email: 'eve@example.org' }, 'email'],
    ...['https://evil.test', '//evil.test', '/\\evil.test', '/.//evil.test', '/\t/evil.test', 'home'].map(
      (returnUrl): [object, string] => [{ email, returnUrl }, 'returnUrl'],
    ),
  ])('%j names %s, and spends nothing', async (body, field) => {
    const before = await counters();
    const answer = await app.client().post(REQUEST, body);
    expect([answer.status, answer.body.error, Object.keys(answer.body.details)]).toEqual([
      400,
      'Validation.Failed',
      [field],
    ]);
    expect(await counters()).toEqual(before);
  });

  it('of another media type is a 415', async () => {
    const answer = await app
      .client()
      .post(REQUEST, JSON.stringify({ email }), { 'content-type': 'text/plain' });
    expect(answer.status).toBe(415);
  });

  it('is never quoted back or logged', async () => {
    const answer = await app.client().post('/api/account/login', '{"password":hunter2}');
    expect(answer.status).toBe(400);
    expect(answer.text + JSON.stringify(app.logs())).not.toContain('hunter2');
  });

  it('with a password over 1,024 characters is refused', async () => {
    const login = (length: number) =>
      app.client().post('/api/account/login', { email, password: 'x'.repeat(length) });
    expect([(await login(1024)).status, (await login(1025)).status]).toEqual([401, 400]);
  });
});

describe('a good body', () => {
  it('may spell its fields in any case, carry unknown ones, or be a form', async () => {
    const form = { 'content-type': 'application/x-www-form-urlencoded' };
    const send = [
      () => app.client().post(REQUEST, { EMAIL: 'bob@example.org' }),
      () => app.client().post(REQUEST, '{"Email":"bob@example.org","__proto__":{"x":1},"constructor":1}'),
      () => app.client().post(REQUEST, 'email=bob%40example.org', form),
    ];
    expect(tally(await inSequence(6, (index: number) => send[index % 3]()))).toEqual({ 200: 5, 429: 1 });
  });
});

describe('a bad address', () => {
  it.each(['unknown.test', 'localhost.evil.test', 'local host', 'x'.repeat(300)])(
    'host %s is a 404',
    async (host) => {
      const answer = await app.client({ host }).post(REQUEST, { email });
      expect([answer.status, answer.body.error]).toEqual([404, 'Realm.NotFound']);
    },
  );

  it.each(['localhost', 'LOCALHOST:80', 'localhost.', '127.0.0.1', '[::1]:3000'])(
    'host %s is none',
    async (host) => {
      expect((await app.client({ host }).get('/api/install/status')).status).toBe(200);
    },
  );

  it.each([
    ['/api/nothing', 404],
    ['/api/admin/apps/not-a-uuid', 404],
    ['/api/admin/oauth/clients/%00', 404],
    ['/api/admin/oauth/clients/%', 400],
    ['/api/admin/users?search=%00', 400],
    ['/api/admin/users?page=0', 400],
    ['/api/admin/users?search=a&search=b', 400],
  ])('path %s is a %i in the usual shape', async (path, status) => {
    const answer = await (await app.admin()).get(path);
    expect(answer).toMatchObject({
      status,
      body: { error: expect.stringContaining('.'), message: expect.any(String) },
    });
  });

  it('is explained on a page to a browser', async () => {
    const answer = await app.client().get('/nothing', { accept: 'text/html' });
    expect([answer.status, answer.headers['content-type']]).toEqual([404, 'text/html; charset=utf-8']);
  });
});
