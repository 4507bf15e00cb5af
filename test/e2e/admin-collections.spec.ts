import { randomUUID } from 'node:crypto';
import { hash } from '@node-rs/argon2';
import type { HttpClient } from '../support/http-client.js';
import { useApp } from '../support/test-app.js';

const app = useApp({}, 'all');
let admin: HttpClient;
beforeAll(async () => void (admin = await app.admin()));

const refusal = ({ status, body }: any) => [status, body.error, ...Object.keys(body.details ?? {})];

describe('applications', () => {
  const APPS = '/api/admin/apps';
  const statusAt = async (host: string) => (await app.client({ host }).get('/api/install/status')).status;

  it('are created, moved and deleted, and their hosts with them', async () => {
    const created = await admin.post(APPS, { Slug: 'shop', displayName: 'Shop', domains: ['Bücher.test'] });
    expect(created).toMatchObject({ status: 201, body: { slug: 'shop', domains: ['xn--bcher-kva.test'] } });
    expect(await statusAt('xn--bcher-kva.test')).toBe(200);

    const path = `${APPS}/${created.body.id}`;
    expect((await admin.patch(path, { domains: ['shop.test'] })).body).toMatchObject({ displayName: 'Shop' });
    expect([await statusAt('xn--bcher-kva.test'), await statusAt('shop.test')]).toEqual([404, 200]);
    expect((await admin.get(`${APPS}?search=SHO`)).body).toMatchObject({
      totalCount: 1,
      items: [{ domains: ['shop.test'] }],
    });

    expect((await admin.delete(path)).status).toBe(204);
    expect([await statusAt('shop.test'), (await admin.get(path)).status]).toEqual([404, 404]);
  });

  it('refuse a taken slug or domain, and then change nothing', async () => {
    const { id } = await app.create('apps', { slug: 'blog', domains: ['blog.test'] });
    expect(refusal(await admin.post(APPS, { slug: 'blog' }))).toEqual([409, 'Application.SlugTaken']);
    const answer = await admin.patch(`${APPS}/${id}`, { slug: 'news', domains: ['localhost'] });
    expect(refusal(answer)).toEqual([409, 'Domain.Taken']);
    expect((await admin.get(`${APPS}/${id}`)).body).toMatchObject({ slug: 'blog', domains: ['blog.test'] });
  });

  it('refuse an unknown field, and name the nearest', async () => {
    expect((await admin.post(APPS, { slug: 'x', domain: 'x.test' })).body.message).toContain('"domains"');
  });
});

describe('clients', () => {
  const CLIENTS = '/api/admin/oauth/clients';
  const capabilities = ['cap:trusted-forwarder'];

  it('show a secret once, and store its hash', async () => {
    const { client, clientSecret } = await app.create('oauth/clients', {
      clientId: 'service',
      clientType: 'confidential',
    });
    expect(client).toMatchObject({
      allowedGrantTypes: ['client_credentials'],
      accessTokenLifetimeSeconds: 900,
    });
    const renewed = (await admin.post(`${CLIENTS}/service/regenerate-secret`)).body.clientSecret;
    expect(renewed).toMatch(/^[\w-]{43}$/);
    const seen = [
      await admin.get(`${CLIENTS}/service`),
      await admin.get(CLIENTS),
      await app.sql('SELECT * FROM oauth_client'),
    ];
    expect(JSON.stringify(seen)).not.toMatch(new RegExp(`${clientSecret}|${renewed}`));
  });

  it('are patched field by field, where null is the default', async () => {
    const redirectUris = ['https://web.test/cb'];
    const created = await app.create('oauth/clients', {
      clientId: 'web',
      clientType: 'public',
      redirectUris,
      scopes: ['openid'],
    });
    expect([created.clientSecret, created.client.allowedGrantTypes]).toEqual([
      undefined,
      ['authorization_code', 'refresh_token'],
    ]);
    const { body } = await admin.patch(`${CLIENTS}/web`, { scopes: null, displayName: 'The Site' });
    expect(body).toMatchObject({ redirectUris, scopes: ['openid', 'profile', 'email', 'offline_access'] });
    expect((await admin.get(`${CLIENTS}?search=the+site`)).body.items).toEqual([body]);
    expect([
      (await admin.delete(`${CLIENTS}/web`)).status,
      (await admin.get(`${CLIENTS}/web`)).status,
    ]).toEqual([204, 404]);
  });

  it.each([
    [{ clientId: 'a:b' }, 'clientId'],
    [{ redirectUris: ['javascript:alert(1)'] }, 'redirectUris'],
    [{ allowedCorsOrigins: ['*'] }, 'allowedCorsOrigins'],
    [{ capabilities: ['cap:root'] }, 'capabilities'],
    [{ appIds: [randomUUID()] }, 'appIds'],
    [{ jwks: { keys: [{ kty: 'oct', k: 'AA' }] } }, 'jwks'],
    [{ jwks: { keys: [{ kty: 'RSA', n: 'AQAB', e: 'AQAB' }] } }, 'jwks'],
  ])('refuse %j', async (fields, field) => {
    const answer = await admin.post(CLIENTS, {
      clientId: 'bad',
      clientType: 'confidential',
      capabilities,
      ...fields,
    });
    expect(refusal(answer)).toEqual([400, 'Validation.Failed', field]);
    expect((await admin.get(`${CLIENTS}/bad`)).status).toBe(404);
  });
});

describe('users', () => {
  const USERS = '/api/admin/users';

  it('are created with a given id and hash, which is never shown', async () => {
    const fields = {
      id: randomUUID(),
      email: 'Old@Example.org',
      passwordHash: await hash('an old password'),
      roles: ['staff'],
    };
    const created = await admin.post(USERS, fields);
    expect(created).toMatchObject({
      status: 201,
      body: { id: fields.id, userName: 'old@example.org', roles: ['staff'] },
    });
    expect(created.text).not.toContain('argon2');
    const login = await app
      .client()
      .post('/api/account/login', { email: fields.email, password: 'an old password' });
    expect(login.status).toBe(200);
  });

  it.each([
    [{ email: 'ADMIN@example.org' }, [409, 'User.EmailTaken']],
    [{ userName: 'Admin' }, [409, 'User.UserNameTaken']],
    [{ userName: 'someone@example.org' }, [400, 'Validation.Failed', 'userName']],
    [{ userName: 'İ'.repeat(254) }, [400, 'Validation.Failed', 'userName']],
    [{ password: 'short' }, [400, 'Validation.Failed', 'password']],
    [{ passwordHash: 'plain text' }, [400, 'Validation.Failed', 'passwordHash']],
  ])('refuse %j', async (fields, expected) => {
    expect(refusal(await admin.post(USERS, { email: 'new@example.org', ...fields }))).toEqual(expected);
  });

  it('are listed in pages, and a search takes % as text', async () => {
    for (const name of ['c', 'a', 'b']) await app.create('users', { email: `${name}@paged.test` });
    const { body } = await admin.get(`${USERS}?search=paged&page=2&pageSize=2`);
    expect(body).toMatchObject({ totalCount: 3, items: [{ email: 'c@paged.test' }] });
    expect((await admin.get(`${USERS}?search=%25`)).body.totalCount).toBe(0);
  });
});

it("another realm's admin neither sees nor changes any of them", async () => {
  const { id: realmId, host } = await app.addRealm('other');
  const boss = { email: 'boss@example.org', password: 'the other admin' };
  const { id } = await app.create('users', { ...boss, isAdmin: true });
  await app.sql('UPDATE account SET realm_id = $1 WHERE id = $2', [realmId, id]);
  const abroad = app.client({ host });
  await abroad.post('/api/account/login', boss);

  const { id: appId } = await app.create('apps', { slug: 'ours' });
  await app.create('oauth/clients', { clientId: 'ours', clientType: 'confidential' });
  const { id: userId } = await app.create('users', { email: 'ours@example.org' });
  const answers = [
    ...[`apps/${appId}`, 'oauth/clients/ours'].flatMap((path) =>
      ['GET', 'PATCH', 'DELETE'].map((method) => abroad.send(method, `/api/admin/${path}`, {})),
    ),
    abroad.get(`/api/admin/users/${userId}`),
    abroad.patch(`/api/admin/apps/${appId}/settings`, {}),
  ];
  expect((await Promise.all(answers)).map(({ status }) => status)).toEqual(Array(8).fill(404));
  for (const path of ['apps', 'oauth/clients', 'users']) {
    expect((await abroad.get(`/api/admin/${path}?search=ours`)).body.totalCount).toBe(0);
  }
  const borrowed = await abroad.post('/api/admin/oauth/clients', {
    clientId: 'x',
    clientType: 'public',
    appIds: [appId],
  });
  expect(borrowed.status).toBe(400);
});
