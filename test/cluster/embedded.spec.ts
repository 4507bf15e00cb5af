import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inSequence, tally } from '../support/http-client.js';
import { eventually } from '../support/network.js';
import { askForCode, enterCode, useRig } from '../support/rig.js';
import { readMail } from '../support/smtp.js';

const rig = useRig();
const email = 'ann@example.org';
const NO_SETTINGS = { SECRET: undefined, INSTALL_TOKEN: undefined };

function mailFiles() {
  const folder = join(rig.folder, 'data', 'mail');
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.filter((name) => name.endsWith('.eml')).map((name) => join(folder, name));
}

describe('with no settings at all', () => {
  it('signs in by a code from the mail folder, and refuses the sixth request across restarts', async () => {
    let server = await rig.serve(NO_SETTINGS);
    expect((await askForCode(server.client(), email)).status).toBe(200);
    const file = await eventually(() => mailFiles()[0]);
    await eventually(() => server.output().includes(file));
    const browser = server.client();
    expect((await enterCode(browser, email, (await readMail(readFileSync(file))).code)).status).toBe(200);
    expect(tally(await inSequence(4, () => askForCode(server.client(), email)))).toEqual({ 200: 4 });

    const expectRefusal = async (address: string) => {
      const { status, body } = await askForCode(server.client(), address);
      expect([status, body.dimension]).toEqual([429, 'target']);
    };
    await expectRefusal(email);

    expect(await server.stop('SIGTERM')).toBe(0);
    server = await rig.serve(NO_SETTINGS);
    await expectRefusal(email);

    // These counts have seen no clean shutdown.
    const other = 'bob@example.org';
    expect(tally(await inSequence(5, () => askForCode(server.client(), other)))).toEqual({ 200: 5 });
    await server.stop('SIGKILL');
    server = await rig.serve(NO_SETTINGS);
    await expectRefusal(email);
    await expectRefusal(other);
    expect((await browser.with({ port: server.port }).get('/api/account/me')).body).toMatchObject({ email });
  });

  it('refuses a second process on the same DATA_DIR, and the first goes on', async () => {
    const first = await rig.serve(NO_SETTINGS);
    // Twice: the one that is refused must leave the lock as it found it.
    for (const { code, output } of await inSequence(2, () => rig.failedStart(NO_SETTINGS))) {
      expect(code).toBe(1);
      expect(output).toMatch(/DATA_DIR.*another process is using it.*DATABASE_URL/);
    }
    expect((await askForCode(first.client(), email)).status).toBe(200);
  });
});
