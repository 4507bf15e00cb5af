import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { type Clock, install } from '@sinonjs/fake-timers';
import pg from 'pg';
import { SECOND } from '#kernel';
import { Watchdog } from '../../libs/database/src/watch/watchdog.js';
import { describeWith } from '../support/needs.js';
import { eventually } from '../support/network.js';
import { createDatabase } from '../support/postgres.js';

describeWith(['postgres'], 'a watchdog whose probes fail at once', () => {
  const hangsUp = createServer((socket) => void (probes++, socket.destroy()));
  let probes: number;
  let database: Awaited<ReturnType<typeof createDatabase>>;
  let timers: Clock;
  let watchdog: Watchdog;
  let holder: pg.Client;
  let waiter: pg.Client;
  let outcome: Promise<string>;

  beforeEach(async () => {
    [probes, database] = [0, await createDatabase()];
    await once(hangsUp.listen(0, '127.0.0.1'), 'listening');
    timers = install({ toFake: ['setInterval', 'clearInterval'] });
    watchdog = new Watchdog(`postgres://127.0.0.1:${(hangsUp.address() as AddressInfo).port}/probe`);
    const Watched = watchdog.clientClass();
    [holder, waiter] = [new pg.Client(database.url), new Watched({ connectionString: database.url })];
    await Promise.all([holder.connect(), waiter.connect()]);
    await holder.query('SELECT pg_advisory_lock(1)');
    outcome = waiter.query('SELECT pg_advisory_lock(1)').then(
      () => 'answered',
      (error: Error) => error.message,
    );
    watchdog.start();
  });
  afterEach(async () => {
    watchdog.stop();
    timers.uninstall();
    await Promise.all([holder.end(), waiter.end(), once(hangsUp.close(), 'close')]);
    await database.drop();
  });

  async function outcomeAfter(seconds: number) {
    for (let looks = 0; looks < 4 * seconds; looks++) {
      timers.tick(SECOND / 4);
      await eventually(() => !watchdog['isProbing']);
    }
    expect(probes).toBeGreaterThan(0);
    await holder.query('SELECT pg_advisory_unlock(1)');
    return outcome;
  }

  it('leaves a slow statement alone while the last answer is recent', async () => {
    expect(await outcomeAfter(2.5)).toBe('answered');
  });

  it('fails it once nothing has answered for three seconds', async () => {
    expect(await outcomeAfter(4)).toBe('The database does not answer.');
  });
});
