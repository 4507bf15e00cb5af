import { PASSWORD, post, statusOf } from '../support/accounts.js';
import { bodyOf, signInAsAdmin } from '../support/deployment.js';
import { type HttpClient, inParallel, tally } from '../support/http-client.js';
import { describeWith } from '../support/needs.js';
import { loopback } from '../support/network.js';
import { outboxEmptied, storeFailures, useRig } from '../support/rig.js';
import { startSmtp } from '../support/smtp.js';

const email = 'ann@example.org';
const login = (client: HttpClient, password = PASSWORD) => post(client, 'login', { email, password });

describeWith(['postgres'], 'password login over two processes', () => {
  const rig = useRig();

  it('stops strangers after 5 of 100 guesses, and keeps letting the owner in', async () => {
    const [DATABASE_URL, smtp] = [await rig.database(), await rig.keep(startSmtp())];
    const servers = await rig.servePair({ DATABASE_URL, SMTP_URL: smtp.url, PUBLIC_URL: 'http://localhost' });
    const caller = (n: number) => servers[n % 2].client({ from: loopback(n) });
    const admin = await signInAsAdmin(servers[0].port);
    const { id } = bodyOf(
      await admin.post('/api/admin/users', { email, password: PASSWORD, emailVerified: true }),
    );
    const logged = async (eventType: string) => {
      const path = `/api/admin/auth-log?eventType=${eventType}&userId=${id}&pageSize=100`;
      return bodyOf(await admin.get(path)).items.reduce((sum: number, { count }: any) => sum + count, 0);
    };

    expect(tally(await inParallel(20, (n: number) => login(caller(n))))).toEqual({ 200: 20 });
    const laptop = caller(200);
    bodyOf(await login(laptop));

    const [guesses, meanwhile] = await Promise.all([
      inParallel(100, (n: number) => login(caller(n), `guess ${n}`)),
      login(laptop.with({ port: servers[1].port })),
    ]);
    expect([tally(guesses), meanwhile.status]).toEqual([{ 401: 100 }, 200]);
    expect([await logged('login.failed'), await logged('security.login_throttled')]).toEqual([5, 95]);
    expect(
      tally(await inParallel(20, (n: number) => login(laptop.with({ port: servers[n % 2].port })))),
    ).toEqual({ 200: 20 });

    const phone = caller(201);
    expect(await login(phone)).toMatchObject({ status: 401, text: guesses[0].text });
    await outboxEmptied(DATABASE_URL);
    expect(smtp.to(email)).toHaveLength(1);
    expect(await statusOf(post(phone, 'magic-link/login', smtp.to(email)[0].parameters))).toBe(200);
    bodyOf(await post(phone, 'logout'));
    expect(await statusOf(login(phone.with({ port: servers[0].port })))).toBe(200);

    expect(tally(await inParallel(4, (n: number) => login(caller(n))))).toEqual({ 401: 4 });
    await outboxEmptied(DATABASE_URL);
    expect(smtp.to(email)).toHaveLength(1);
    expect(await storeFailures(servers)).toEqual([0, 0]);
  });
});
