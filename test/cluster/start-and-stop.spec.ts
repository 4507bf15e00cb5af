import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { ADMIN, BASE_ENVIRONMENT } from '../support/deployment.js';
import { inSequence, tally } from '../support/http-client.js';
import { accepts, eventually, freePort } from '../support/network.js';
import { askForCode, useRig } from '../support/rig.js';
import { startSmtp } from '../support/smtp.js';
import { startApp } from '../support/test-app.js';

const rig = useRig();
const email = 'ann@example.org';
const STACK_FRAME = /^\s+at /m;

describe('starting', () => {
  it('lists all bad settings at once, and quotes no secret', async () => {
    const bad = {
      PORT: '70000',
      SECRET: 'too-short',
      DATABASE_URL: 'mysql://user:hunter2@localhost/db',
      SMTP_URL: 'smtp://user:hunter2@localhost?proxy=socks://localhost',
      PROXY_ALLOWED_NETWORKS: '10.0.0.0/33',
      RATE_LIMIT_ON_STORE_FAILURE: 'open',
      LIMIT_PRESET: 'lenient',
      LIMIT_MAGIC_LINK_TARGET: 'five',
      LIMIT_MAGIC_LINK_TRAGET: '5/60',
    };
    const { code, output } = await rig.failedStart(bad);
    expect(code).toBe(1);
    expect([...output.matchAll(/^ {2}- (\w+)/gm)].map(([, name]) => name).sort()).toEqual(
      Object.keys(bad).sort(),
    );
    expect(output).not.toMatch(/too-short|hunter2/);
    expect(output).not.toMatch(STACK_FRAME);
  });

  it('reads .env, below the real environment', async () => {
    writeFileSync(join(rig.folder, '.env'), 'LIMIT_NATIVE_OTP_TARGET=2/60\nPORT=not-a-port\n');
    const server = await rig.serve({ DATABASE_URL: await rig.database() });
    expect(tally(await inSequence(3, () => askForCode(server.client(), email)))).toEqual({ 200: 2, 429: 1 });
  });

  it('names a busy port', async () => {
    const { port } = new URL((await rig.keep(startSmtp())).url);
    const { code, output } = await rig.failedStart({ DATABASE_URL: await rig.database(), PORT: port });
    expect(code).toBe(1);
    expect(output).toMatch(new RegExp(`Cannot listen on 127.0.0.1:${port} \\(HOST, PORT\\).*EADDRINUSE`));
    expect(output).not.toMatch(STACK_FRAME);
  });

  it('names a database that is away, without its password', async () => {
    const DATABASE_URL = `postgres://user:hunter2@127.0.0.1:${await freePort()}/db`;
    const { code, output } = await rig.failedStart({ DATABASE_URL });
    expect(code).toBe(1);
    expect(output).toMatch(/DATABASE_URL.*ECONNREFUSED/);
    expect(output).not.toContain('hunter2');
  });

  it('stops at a wrong SECRET, and changes to it with SECRET_PREVIOUS, keeping the counts', async () => {
    const before = { DATABASE_URL: await rig.database(), LIMIT_NATIVE_OTP_TARGET: '1/60' };
    const after = { ...before, SECRET: 'another-secret-of-32-characters-or-more' };
    const askOnce = async (environment: Record<string, string>) => {
      const server = await rig.keep(startApp(environment));
      const { status } = await askForCode(server.client(), email);
      await server.stop();
      return status;
    };
    const mismatch = {
      code: 1,
      output: expect.stringMatching(/^SECRET does not match this database.*SECRET_PREVIOUS/),
    };

    expect(await askOnce(before)).toBe(200);
    expect(await rig.failedStart(after)).toEqual(mismatch);
    expect(await askOnce({ ...after, SECRET_PREVIOUS: BASE_ENVIRONMENT.SECRET })).toBe(429);
    expect(await askOnce(after)).toBe(429);
    expect(await rig.failedStart(before)).toEqual(mismatch);
  });

  it('prints a set-up link that works, until there is an admin', async () => {
    const environment = { DATABASE_URL: await rig.database(), INSTALL_TOKEN: undefined };
    const first = await rig.serve(environment);
    const link = new URL(await eventually(() => /http:[^\s"]+\/install\?[^\s"]+/.exec(first.output())?.[0]));
    expect(link.origin).toBe(`http://localhost:${first.port}`);
    expect((await first.client().get(link.pathname + link.search)).status).toBe(200);
    const installation = { token: link.searchParams.get('token'), admin: ADMIN };
    expect((await first.client().post('/api/install/complete', installation)).status).toBe(200);
    await first.stop();

    const second = await rig.serve(environment);
    await eventually(() => second.output().includes('Listening at'));
    await second.stop();
    expect(second.output()).not.toContain('/install?');
  });
});

describe('SIGTERM', () => {
  it('closes the port, answers a request under way, and exits with 0', async () => {
    const server = await rig.serve({ DATABASE_URL: await rig.database() });
    const underWay = request(`http://127.0.0.1:${server.port}/api/account/passwordless-otp/request`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', expect: '100-continue' },
      agent: false,
    });
    await once(underWay, 'continue');

    const exited = server.stop('SIGTERM');
    await eventually(async () => !(await accepts(server.port)));
    const [response] = await once(underWay.end(JSON.stringify({ email })), 'response');
    expect(response.resume().statusCode).toBe(200);
    expect(await exited).toBe(0);
    expect(server.output()).not.toContain('"level":"error"');
  });
});
