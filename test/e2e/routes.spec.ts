import { randomUUID } from 'node:crypto';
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
        (exemption === 'admin' && access !== 'admin') || (exemption === 'read-only' && method !== 'GET'),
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

  it("under /api/admin refuses a stranger, a plain user, and an admin on another realm's host", async () => {
    const password = 'a plain password';
    await app.create('users', { email: 'plain@example.org', password });
    const user = app.client();
    await user.post('/api/account/login', { email: 'plain@example.org', password });
    const abroad = (await app.admin()).with({ host: (await app.addRealm('other')).host });

    const routes = routesOf(app).filter(({ path }) => path.startsWith('/api/admin'));
    expect(routes.length).toBeGreaterThan(10);
    for (const { method, path } of routes) {
      const answers = [app.client(), user, abroad].map((client) =>
        client.send(method, path.replace(/:\w+/g, randomUUID())),
      );
      expect([method, path, (await Promise.all(answers)).map(({ status }) => status)]).toEqual([
        method,
        path,
        [401, 403, 401],
      ]);
    }
  });
});
