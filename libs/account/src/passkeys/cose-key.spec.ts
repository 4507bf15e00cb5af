import { generateKeyPairSync, type KeyObject } from 'node:crypto';
import { isoCBOR } from '@simplewebauthn/server/helpers';
import { isUsableKey } from './cose-key.js';

const part = ({ publicKey }: { publicKey: KeyObject }, name: string) =>
  Uint8Array.from(Buffer.from(publicKey.export({ format: 'jwk' })[name] as string, 'base64url'));
const ec = generateKeyPairSync('ec', { namedCurve: 'P-256' });
const rsa = generateKeyPairSync('rsa', { modulusLength: 2048 });

it.each<[string, boolean, Record<number, unknown>]>([
  ['ES256', true, { 1: 2, [-1]: 1, [-2]: part(ec, 'x'), [-3]: part(ec, 'y') }],
  ['Ed25519', true, { 1: 1, [-1]: 6, [-2]: part(generateKeyPairSync('ed25519'), 'x') }],
  ['RS256', true, { 1: 3, [-1]: part(rsa, 'n'), [-2]: part(rsa, 'e') }],
  ['a point off its curve', false, { 1: 2, [-1]: 1, [-2]: part(ec, 'x'), [-3]: part(ec, 'x') }],
  ['an unknown type', false, { 1: 9 }],
])('%s is usable: %s', (_, isUsable, fields) => {
  const key = new Map(Object.entries(fields).map(([label, value]) => [Number(label), value]));
  expect(isUsableKey(isoCBOR.encode(key as any))).toBe(isUsable);
});
