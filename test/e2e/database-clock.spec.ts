import { type Clock, install } from '@sinonjs/fake-timers';
import { DataSource } from 'typeorm';
import { HOUR, MINUTE } from '#kernel';
import { DatabaseClock } from '../../libs/database/src/database-clock.js';
import { describeWith } from '../support/needs.js';
import { eventually } from '../support/network.js';

describeWith(['postgres'], "the database's clock", () => {
  const machineNow = Date.now;
  const setMachineOffBy = (ms: number) => void (Date.now = () => machineNow() + ms);
  let dataSource: DataSource;
  let timers: Clock;
  let clock: DatabaseClock;

  beforeEach(async () => {
    dataSource = await new DataSource({ type: 'postgres', url: process.env.TEST_DATABASE_URL }).initialize();
    timers = install({ toFake: ['setInterval', 'clearInterval'] });
    clock = new DatabaseClock(dataSource);
  });
  afterEach(async () => {
    clock.stop();
    timers.uninstall();
    Date.now = machineNow;
    await dataSource.destroy();
  });

  async function hoursOff() {
    const [{ now }] = await dataSource.query('SELECT clock_timestamp() AS now');
    return Math.round(Math.abs(clock.now() - now.getTime()) / HOUR);
  }

  it.each([HOUR, -HOUR])('does not jump when a machine that was %d ms off is set right', async (offMs) => {
    setMachineOffBy(offMs);
    await clock.start();
    expect(await hoursOff()).toBe(0);
    setMachineOffBy(0);
    expect(await hoursOff()).toBe(0);
  });

  it('makes up for a machine that is set wrong while running, and then ignores its steps', async () => {
    await clock.start();
    setMachineOffBy(-HOUR);
    timers.tick(MINUTE);
    await eventually(async () => (await hoursOff()) === 0);
    setMachineOffBy(-2 * HOUR);
    expect(await hoursOff()).toBe(0);
  });
});
