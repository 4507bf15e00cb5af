import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { REALM_HEADER } from '#http';
import { bodyOf } from '../support/deployment.js';
import { basic, type HttpClient } from '../support/http-client.js';
import { statuses } from '../support/limits.js';
import { postForm } from '../support/oauth.js';
import { routesOf } from '../support/routes.js';
import { useApp } from '../support/test-app.js';

const app = useApp({}, 'all');
const nameOf = ({ method, path }: { method: string; path: string }) => `${method} ${path}`;

describe('every route', () => {
  it('is found by this test, as Express knows it', () => {
    const served = app.nest
      .getHttpAdapter()
      .getInstance()
      .router.stack.flatMap(({ route }: any) => (route && !route.path.includes('*') ? [route] : []))
      .filter(({ path }: any) => !path.startsWith('/api/docs'))
      .map(({ methods, path }: any) => `${Object.keys(methods)[0].toUpperCase()} ${path}`);
    expect(routesOf(app).map(nameOf).sort()).toEqual(served.sort());
    expect(served).toContain('POST /api/account/login');
  });

  it('declares who may call it', () => {
    expect(routesOf(app).filter(({ access }) => !access)).toEqual([]);
  });

  it('has a policy or a named exemption', () => {
    expect(routesOf(app).filter(({ policy, exemption }) => !policy && !exemption)).toEqual([]);
  });

  it('claims only an exemption that fits it', () => {
    const misfits = routesOf(app).filter(
      ({ method, access, exemption }) =>
        (exemption === 'admin' && access !== 'admin' && access !== 'operator') ||
        (exemption === 'read-only' && method !== 'GET'),
    );
    expect(misfits).toEqual([]);
  });

  it('under /api is in the OpenAPI document', async () => {
    const { paths } = (await app.client().get('/api/docs-json')).body;
    const missing = routesOf(app).filter(
      ({ method, path }) =>
        path.startsWith('/api/') && !paths[path.replace(/:(\w+)/g, '{$1}')]?.[method.toLowerCase()],
    );
    expect(missing).toEqual([]);
  });

  it('is in docs/openapi.json as it is served (`npm run docs` rewrites that)', async () => {
    const served = (await app.client().get('/api/docs-json')).body;
    expect(JSON.parse(readFileSync('docs/openapi.json', 'utf8'))).toEqual(served);
  });
});

describe('every metric in the alert rules', () => {
  it('is served', async () => {
    const named = readFileSync('docs/prometheus/alerts.yml', 'utf8').match(/\b(?:gjallar|modgud)_\w+/g)!;
    const { text } = await app.client().get('/metrics');
    expect(named.length).toBeGreaterThanOrEqual(4);
    expect(named.filter((name) => !text.includes(`# TYPE ${name} `))).toEqual([]);
  });
});

describe('every admin route', () => {
  const password = 'a plain password';
  const routes = () => routesOf(app).filter(({ path }) => path.startsWith('/api/admin'));
  let otherAdmin: HttpClient;

  beforeAll(async () => {
    const [email, host] = ['boss@example.org', 'other.test'];
    await app.create('realms', { slug: 'other', domains: [host], initialAdmin: { email } });
    const [{ parameters }] = await app.mailTo(email);
    otherAdmin = app.client({ host });
    bodyOf(await otherAdmin.post('/api/account/bootstrap-admin', { ...parameters, password }));
  });

  /** A caller with a token that is shown to work in the admin's own realm. */
  async function withToken(admin: HttpClient, clientId: string) {
    const fields = { clientId, clientType: 'confidential', scopes: ['admin'] };
    const { clientSecret } = bodyOf(await admin.post('/api/admin/oauth/clients', fields));
    const { host } = admin.options;
    const grant = { grant_type: 'client_credentials', scope: 'admin' };
    const token = bodyOf(
      await postForm(app.client({ host }), '/connect/token', grant, basic(clientId, clientSecret)),
    ).access_token;
    const caller = app.client({ host, headers: { authorization: `Bearer ${token}` } });
    bodyOf(await caller.get('/api/admin/realm-settings'));
    return caller;
  }

  async function expectAnswers(chosen: ReturnType<typeof routes>, callers: HttpClient[], wanted: number[]) {
    for (const route of chosen) {
      const answers = await Promise.all(
        callers.map((caller) => caller.send(route.method, route.path.replace(/:\w+/g, randomUUID()))),
      );
      expect([nameOf(route), statuses(answers)]).toEqual([nameOf(route), wanted]);
    }
  }

  it("refuses a stranger, a plain user, and another realm's admin by cookie and by token", async () => {
    await app.create('users', { email: 'plain@example.org', password });
    const user = app.client();
    bodyOf(await user.post('/api/account/login', { email: 'plain@example.org', password }));
    const visitors = [otherAdmin, await withToken(otherAdmin, 'visitor')].map((caller) =>
      caller.with({ host: undefined }),
    );
    const abroad = (await app.admin()).with({ host: otherAdmin.options.host });
    expect(routes().length).toBeGreaterThan(10);
    await expectAnswers(routes(), [app.client(), user, ...visitors, abroad], [401, 403, 401, 401, 401]);
  });

  it('for realms refuses the admins of any realm but the default one', async () => {
    const chosen = routes().filter(({ path }) => path.startsWith('/api/admin/realms'));
    expect(chosen).not.toEqual([]);
    await expectAnswers(chosen, [otherAdmin, await withToken(otherAdmin, 'manager')], [403, 403]);
  });

  it('refuses even an admin if it is for the operator', async () => {
    const admin = await app.admin();
    const callers = [admin, await withToken(admin, 'script')];
    const claiming = callers.map((caller) =>
      caller.with({ headers: { ...caller.options.headers, [REALM_HEADER]: 'default' } }),
    );
    expect(routes().filter(({ access }) => access !== 'admin' && access !== 'operator')).toEqual([]);
    const chosen = routes().filter(({ access }) => access === 'operator');
    expect(chosen).not.toEqual([]);
    await expectAnswers(chosen, [...callers, ...claiming], [403, 403, 403, 403]);
  });
});
