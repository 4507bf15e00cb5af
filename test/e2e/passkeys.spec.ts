import { MINUTE } from '#kernel';
import { Authenticator, FLAGS, type Quirks } from '../support/authenticator.js';
import { inParallel, tally } from '../support/http-client.js';
import { addPerson, type Person, post, whoIs } from '../support/people.js';
import { useApp } from '../support/test-app.js';

const app = useApp({}, 'all');
let ann: Person;
beforeEach(async () => {
  // Refills the source's bucket.
  app.clock.advance(MINUTE);
  ann = await addPerson(app);
});

const enrolOptions = async ({ laptop } = ann) => (await post(laptop, 'passkey/register-options')).body;
const loginOptions = async (browser = app.client(), body = {}) =>
  (await post(browser, 'passkey/login-options', body)).body;
const register = (body: object, { laptop } = ann) => post(laptop, 'passkey/register', body);
const login = (body: object, browser = app.client()) => post(browser, 'passkey/login', body);
const listed = async ({ laptop } = ann) => (await laptop.get('/api/account/passkey')).body.items;
const encode = (data: string | number[]) => Buffer.from(data as string).toString('base64url');

const NOT_ENROLLED = { status: 400, body: { error: 'Passkey.InvalidRegistration' } };
const NOT_ACCEPTED = { status: 401, body: { error: 'Passkey.InvalidAssertion' } };

describe('a passkey', () => {
  it('is enrolled, used, listed and removed, and the owner is told', async () => {
    const options = await enrolOptions();
    expect(options.authenticatorSelection).toMatchObject({
      residentKey: 'required',
      userVerification: 'required',
    });
    const { id } = (await register({ ...ann.passkey.create(options), name: 'Key ring' })).body;
    const phone = app.client();
    expect((await ann.usePasskey(phone)).body).toEqual({ message: 'Login successful' });
    expect(await whoIs(phone)).toBe(ann.email);
    const now = app.clock.date().toISOString();
    expect(await listed()).toEqual([
      { id, name: 'Key ring', rpId: 'localhost', createdAt: now, lastUsedAt: now },
    ]);

    expect((await phone.delete(`/api/account/passkey/${id}`)).status).toBe(200);
    expect(await listed()).toEqual([]);
    expect(await ann.usePasskey(app.client())).toMatchObject(NOT_ACCEPTED);
    expect((await ann.subjects()).sort()).toEqual([
      'A passkey was added to your account',
      'A passkey was removed from your account',
    ]);
  });

  it('is not shown to a stranger, nor listed, removed or claimed by another user', async () => {
    const [{ id }, bob] = [await ann.enrolPasskey(), await addPerson(app)];
    const [known, unknown] = await Promise.all(
      [ann.email, 'nobody'].map((userName) => loginOptions(app.client(), { userName })),
    );
    expect({ ...known, challenge: '' }).toEqual({ ...unknown, challenge: '' });
    expect((await bob.laptop.delete(`/api/account/passkey/${id}`)).status).toBe(404);
    expect(await register(ann.passkey.create(await enrolOptions(bob)), bob)).toMatchObject(NOT_ENROLLED);
    expect(await listed(bob)).toEqual([]);
    // The authenticator now sends Bob's user handle with Ann's key.
    expect(await ann.usePasskey(app.client())).toMatchObject(NOT_ACCEPTED);
  });

  it('takes one attestation, and one assertion, once from 20 at once', async () => {
    const attestation = ann.passkey.create(await enrolOptions());
    expect(tally(await inParallel(20, () => register(attestation)))).toEqual({ 200: 1, 400: 19 });
    const assertion = ann.passkey.get(await loginOptions());
    expect(tally(await inParallel(20, () => login(assertion)))).toEqual({ 200: 1, 401: 19 });
  });

  it.each<[string, Quirks]>([
    ['another origin', { origin: 'https://elsewhere.example' }],
    ['another relying party', { rpId: 'elsewhere.example' }],
    ['no user verification', { flags: FLAGS.present }],
    ['no user presence', { flags: FLAGS.verified }],
  ])('is refused with %s, and the user can try again', async (_, quirks) => {
    const creation = await enrolOptions();
    expect(await register(ann.passkey.create(creation, quirks))).toMatchObject(NOT_ENROLLED);
    expect((await register(ann.passkey.create(creation))).status).toBe(200);
    const request = await loginOptions();
    expect(await login(ann.passkey.get(request, quirks))).toMatchObject(NOT_ACCEPTED);
    expect((await login(ann.passkey.get(request))).status).toBe(200);
  });

  it("is not enrolled on another user's challenge, or on one for signing in", async () => {
    const options = await enrolOptions(await addPerson(app));
    expect(await register(ann.passkey.create(options))).toMatchObject(NOT_ENROLLED);
    const { challenge } = await loginOptions();
    expect(await register(ann.passkey.create({ ...options, challenge }))).toMatchObject(NOT_ENROLLED);
  });

  it('is not enrolled with an attestation certificate', async () => {
    const statement = new Map([['x5c', [new Uint8Array(8)]]]);
    const { body } = await register(
      ann.passkey.create(await enrolOptions(), { format: 'packed', statement }),
    );
    expect(body.message).toContain('attestation certificate');
  });

  it("is worth nothing in another realm, and nor is that realm's challenge here", async () => {
    await ann.enrolPasskey();
    const abroad = app.client({ host: (await app.addRealm('other')).host });
    const options = await loginOptions(abroad);
    const origin = `http://other.test:${app.port}`;
    expect(await login(ann.passkey.get(options, { origin, rpId: 'localhost' }), abroad)).toMatchObject(
      NOT_ACCEPTED,
    );
    expect(await login(ann.passkey.get(await loginOptions()), abroad)).toMatchObject(NOT_ACCEPTED);
    expect(await login(ann.passkey.get(options, { rpId: 'localhost' }))).toMatchObject(NOT_ACCEPTED);
  });

  it('is refused when signed by another key, late, behind its counter, or for a locked user', async () => {
    await ann.enrolPasskey();
    const { id } = ann.passkey;
    const forged = new Authenticator(`http://localhost:${app.port}`).get(await loginOptions());
    expect(await login({ ...forged, id, rawId: id })).toMatchObject(NOT_ACCEPTED);

    const late = ann.passkey.get(await loginOptions());
    app.clock.advance(5 * MINUTE);
    expect(await login(late)).toMatchObject(NOT_ACCEPTED);

    const withCounter = async (counter: number) =>
      (await login(ann.passkey.get(await loginOptions(), { counter }))).status;
    expect([await withCounter(7), await withCounter(7), await withCounter(8)]).toEqual([200, 401, 200]);
    await ann.lock();
    expect(await withCounter(9)).toBe(401);
  });
});

describe('malformed WebAuthn data', () => {
  const JUNK = [
    ...[
      undefined,
      null,
      7,
      true,
      [],
      ['a'],
      {},
      { length: 1e5 },
      { toString: 1 },
      '',
      '!',
      '\0',
      '\ud800',
      'A'.repeat(5000),
    ],
    ...['null', '[]', '{"challenge":{}}', '{"challenge":"\\u0000"}'].map(encode),
    // CBOR: an empty map, a number, endless lengths, and deep nesting.
    ...[[0xa0], [0x01], [0x9a, 255, 255, 255, 255], [0x5a, 255, 255, 255, 255], Array(9000).fill(0x81)].map(
      encode,
    ),
  ];

  function mangled(good: any, inner: string[]) {
    return [
      ...['id', 'rawId', 'type', 'response'].flatMap((field) =>
        JUNK.map((junk) => ({ ...good, [field]: junk })),
      ),
      ...inner.flatMap((field) => {
        const cut = [4, 40, -4].map((end) => good.response[field].slice(0, end));
        return [...JUNK, ...cut].map((junk) => ({ ...good, response: { ...good.response, [field]: junk } }));
      }),
    ];
  }

  async function notRefused(bodies: object[], send: typeof login) {
    const odd = [];
    for (const body of bodies) {
      app.clock.advance(100);
      const { status, body: answer } = await send(body);
      if (![400, 401].includes(status) || !answer.message)
        odd.push({ status, sent: JSON.stringify(body).slice(0, 900) });
    }
    return odd;
  }

  it('never reaches a decoder as an object that claims a length', async () => {
    const good = ann.passkey.create(await enrolOptions());
    for (const field of ['attestationObject', 'authenticatorData', 'signature', 'userHandle']) {
      const body = { ...good, response: { ...good.response, [field]: { length: 8 } } };
      for (const { text } of [await register(body), await login(body)])
        expect(text).toContain('binary fields as text');
    }
  });

  it.each<[string, Quirks]>([
    ['a coordinate', { key: [[-2, 1e5]] }],
    [
      'an RSA modulus',
      {
        key: [
          [1, 3],
          [3, -257],
          [-1, 1e5],
        ],
      },
    ],
    [
      'a signature',
      {
        format: 'packed',
        statement: new Map([
          ['alg', -7],
          ['sig', 1e5],
        ]),
      },
    ],
  ])('is refused with a number in place of %s', async (_, quirks) => {
    const { status, body } = await register(ann.passkey.create(await enrolOptions(), quirks));
    expect([status, body.message]).toEqual([400, expect.stringContaining('malformed')]);
  });

  it('is refused at enrolment, which can then be finished', async () => {
    const good = ann.passkey.create(await enrolOptions());
    expect(
      await notRefused(mangled(good, ['clientDataJSON', 'attestationObject']), (body) => register(body)),
    ).toEqual([]);
    expect((await register({ ...good, response: { ...good.response, transports: [{}, '\0'] } })).status).toBe(
      200,
    );
  });

  it('is refused at sign-in, which can then be finished', async () => {
    await ann.enrolPasskey();
    const good = ann.passkey.get(await loginOptions());
    expect(
      await notRefused(mangled(good, ['clientDataJSON', 'authenticatorData', 'signature']), login),
    ).toEqual([]);
    expect((await login(good)).status).toBe(200);
  });
});
