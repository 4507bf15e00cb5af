import {
  createHash,
  createPrivateKey,
  createPublicKey,
  generateKeyPairSync,
  randomBytes,
  sign,
} from 'node:crypto';
import { isoCBOR } from '@simplewebauthn/server/helpers';

export const FLAGS = { present: 0x01, verified: 0x04, attested: 0x40 };

/** Ways in which one answer departs from an honest one. */
export interface Quirks {
  origin?: string;
  rpId?: string;
  flags?: number;
  counter?: number;
  /** Entries that replace those of the COSE key. */
  key?: [number, unknown][];
  format?: string;
  statement?: Map<string, unknown>;
}

const sha256 = (data: string | Buffer) => createHash('sha256').update(data).digest();
const text = (bytes: Uint8Array) => Buffer.from(bytes).toString('base64url');
const cbor = (entries: [unknown, unknown][]) => isoCBOR.encode(new Map(entries) as any);

/** One discoverable ES256 passkey, and the browser around it: options in, the JSON of a credential out. */
export class Authenticator {
  id = text(randomBytes(16));
  private keys = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  private userHandle?: string;

  constructor(private readonly origin: string) {}

  static fromJSON(origin: string, { id, userHandle, key }: ReturnType<Authenticator['toJSON']>) {
    const privateKey = createPrivateKey({ key, format: 'jwk' });
    const keys = { privateKey, publicKey: createPublicKey(privateKey) };
    return Object.assign(new Authenticator(origin), { id, userHandle, keys });
  }

  toJSON() {
    return { id: this.id, userHandle: this.userHandle, key: this.keys.privateKey.export({ format: 'jwk' }) };
  }

  create(options: { challenge: string; rp: { id: string }; user: { id: string } }, quirks: Quirks = {}) {
    this.userHandle = options.user.id;
    const { x, y } = this.keys.publicKey.export({ format: 'jwk' });
    const id = Buffer.from(this.id, 'base64url');
    const authData = Buffer.concat([
      this.header(options.rp.id, quirks, FLAGS.attested),
      Buffer.alloc(16),
      Buffer.from([0, id.length]),
      id,
      // A COSE key: EC2, ES256, P-256, x, y.
      cbor([
        [1, 2],
        [3, -7],
        [-1, 1],
        [-2, Uint8Array.from(Buffer.from(x!, 'base64url'))],
        [-3, Uint8Array.from(Buffer.from(y!, 'base64url'))],
        ...(quirks.key ?? []),
      ]),
    ]);
    const attestation = cbor([
      ['fmt', quirks.format ?? 'none'],
      ['attStmt', quirks.statement ?? new Map()],
      ['authData', Uint8Array.from(authData)],
    ]);
    return this.credential({
      clientDataJSON: text(this.clientData('webauthn.create', options.challenge, quirks)),
      attestationObject: text(attestation),
      transports: ['internal'],
    });
  }

  get(options: { challenge: string; rpId: string }, quirks: Quirks = {}) {
    const clientData = this.clientData('webauthn.get', options.challenge, quirks);
    const authData = this.header(options.rpId, quirks);
    return this.credential({
      clientDataJSON: text(clientData),
      authenticatorData: text(authData),
      signature: text(sign('sha256', Buffer.concat([authData, sha256(clientData)]), this.keys.privateKey)),
      userHandle: this.userHandle,
    });
  }

  /** The counter stays at zero unless it is given, as with synced passkeys. */
  private header(rpId: string, quirks: Quirks, extraFlags = 0) {
    const rest = Buffer.alloc(5);
    rest.writeUInt8((quirks.flags ?? FLAGS.present | FLAGS.verified) | extraFlags);
    rest.writeUInt32BE(quirks.counter ?? 0, 1);
    return Buffer.concat([sha256(quirks.rpId ?? rpId), rest]);
  }

  private clientData(type: string, challenge: string, { origin = this.origin }: Quirks) {
    return Buffer.from(JSON.stringify({ type, challenge, origin, crossOrigin: false }));
  }

  private credential<Response>(response: Response) {
    return { id: this.id, rawId: this.id, type: 'public-key', response, clientExtensionResults: {} };
  }
}
