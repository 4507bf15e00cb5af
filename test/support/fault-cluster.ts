import { setTimeout as delay } from 'node:timers/promises';
import pg from 'pg';
import { HOUR, MINUTE } from '#kernel';
import { inParallel, inSequence, tally } from './http-client.js';
import { eventually, loopback } from './network.js';
import { query, startPostgres } from './postgres.js';
import { askForCode, outboxEmptied, type ServerProcess, useRig } from './rig.js';
import { startSmtp } from './smtp.js';

const MOST_REQUESTS = 2000;

const shiftedBy = (ms: number) => ({
  NODE_OPTIONS: `--import=${new URL('shifted-clock.js', import.meta.url).href}`,
  CLOCK_SHIFT_MS: String(ms),
});

export async function metric(server: ServerProcess, name: string) {
  const { text } = await server.client().get('/metrics');
  return Number(new RegExp(`^gjallar_${name} (\\d+)$`, 'm').exec(text)?.[1]);
}

export const health = async (server: ServerProcess, probe: 'live' | 'ready') =>
  (await server.client().get(`/health/${probe}`)).status;

/**
 * Two processes on a PostgreSQL of their own, for all tests of a suite. The clock of the first is two minutes ahead.
 * That of the second is two hours behind, and it is `closed` while the counter store fails.
 */
export function useFaultCluster() {
  const rig = useRig('all');
  let serial = 0;
  let asked: { email: string; status: number }[] = [];

  const cluster = {
    rig,
    postgres: {} as NonNullable<Awaited<ReturnType<typeof startPostgres>>>,
    smtp: {} as Awaited<ReturnType<typeof startSmtp>>,
    servers: [] as ServerProcess[],
    sql: (statement: string) => query(cluster.postgres.url, statement),
    mailbox: () => `user${serial++}@example.org`,

    serve: (environment: object) =>
      rig.serve({
        DATABASE_URL: cluster.postgres.url,
        SMTP_URL: cluster.smtp.url,
        LIMIT_NATIVE_OTP_APP: '100000/1440',
        ...environment,
      }),

    /** Asks for a code from a new source, and notes the answer. Status 0 is a connection that broke. */
    async ask(server: ServerProcess, email = cluster.mailbox()): Promise<{ status: number; body?: any }> {
      const client = server.client({ from: loopback(serial++) });
      const answer = await askForCode(client, email).catch(() => ({ status: 0 }));
      asked.push({ email, status: answer.status });
      return answer;
    },

    /** Runs `fault` once requests are flowing to every process, and keeps them flowing. Returns their statuses. */
    async underLoad(fault: () => Promise<unknown>) {
      const answers: { status: number }[] = [];
      let isOver = false;
      const load = inParallel(4, async (n: number) => {
        while (!isOver && answers.length < MOST_REQUESTS) {
          answers.push(await cluster.ask(cluster.servers[n % cluster.servers.length]));
          await delay(answers.length < 20 ? 0 : 100);
        }
      });
      try {
        await eventually(() => answers.length >= 12);
        await fault();
      } finally {
        isOver = true;
      }
      await load;
      return Object.keys(tally(answers)).map(Number);
    },

    /** Holds a table's lock while `work` runs. */
    async whileLocked<Result>(table: string, work: () => Promise<Result>) {
      const client = new pg.Client(cluster.postgres.url);
      await client.connect();
      await client.query(`BEGIN; LOCK TABLE ${table}`);
      return work().finally(() => client.end());
    },

    /** Resolves once every process is ready, counts in the database, and admits again. */
    recovered: () =>
      inParallel(cluster.servers.length, (n: number) =>
        eventually(async () => {
          const server = cluster.servers[n];
          if ((await health(server, 'ready')) !== 200) return false;
          const log = server.output();
          if (log.lastIndexOf('The counter store is back') < log.lastIndexOf('The counter store failed'))
            return false;
          return (await cluster.ask(server)).status === 200;
        }),
      ),

    /**
     * Runs `fault`, and checks what no fault may change: a mailbox that had three of its five mails gets exactly two
     * more, the budget holds what was admitted, and each admitted request has its mail.
     */
    async survives(fault: () => Promise<unknown>) {
      await cluster.recovered();
      asked = [];
      const email = cluster.mailbox();
      const askInTurn = (n: number) => cluster.ask(cluster.servers[n % cluster.servers.length], email);
      const [spentBefore, localBefore] = [await spent(), await decidedLocally()];
      expect(tally(await inSequence(3, askInTurn))).toEqual({ 200: 3 });

      await fault();
      await cluster.recovered();
      expect(tally(await inParallel(6, askInTurn))).toEqual({ 200: 2, 429: 4 });

      // A request that failed may have been counted first.
      const { 200: admitted, 429: refused } = tally(asked) as Record<number, number>;
      const counted = (await spent()) - spentBefore;
      expect(counted).toBeGreaterThanOrEqual(admitted - ((await decidedLocally()) - localBefore));
      expect(counted).toBeLessThanOrEqual(asked.length - refused);

      await mailDelivered();
      const owed = asked.filter(({ status }) => status === 200).map(({ email }) => email);
      const lost = owed.filter(
        (to) => cluster.smtp.to(to).length < owed.filter((other) => other === to).length,
      );
      expect(lost).toEqual([]);
    },
  };

  const decidedLocally = () => metric(cluster.servers[0], 'rate_limit_decisions_without_store_total');
  // The largest, since a budget's lanes are counted beside it.
  const spent = async () =>
    Number(
      (
        await cluster.sql(`SELECT max(used) FROM modgud_auth_rate_limit WHERE name LIKE 'native-otp/app/%'`)
      )[0].max,
    );

  /** Ends the leases of mail that was cut off, rather than wait 15 seconds for them. */
  async function mailDelivered() {
    await cluster.sql(`UPDATE mail_outbox SET due_at = due_at - interval '14 s'`);
    await outboxEmptied(cluster.postgres.url);
  }

  beforeAll(async () => {
    cluster.postgres = await rig.keep(startPostgres().then((postgres) => postgres!));
    cluster.smtp = await rig.keep(startSmtp());
    const starts = [
      cluster.serve(shiftedBy(2 * MINUTE)),
      cluster.serve({ ...shiftedBy(-2 * HOUR), RATE_LIMIT_ON_STORE_FAILURE: 'closed' }),
    ];
    await Promise.allSettled(starts);
    cluster.servers = await Promise.all(starts);
  });
  afterEach(() => cluster.postgres.thaw());
  return cluster;
}
