import { Secret } from 'otpauth';
import { isJsonObject, type JsonObject } from '#kernel';
import { fromJson, RowFault } from './values.js';

const ARGON2_VERSIONS: Readonly<Record<string, number>> = { '1.0': 16, '1.3': 19 };

/** Turns Keycloak's credentials into our fields. One that cannot come along refuses the row, and is never dropped. */
export function fromKeycloak(credentials: unknown): [name: string, value: string][] {
  if (!Array.isArray(credentials) || !credentials.every(isJsonObject)) {
    throw new RowFault('credentials must be a list of objects.');
  }
  return credentials.map(({ type, secretData, credentialData }) => {
    if (type !== 'password' && type !== 'otp') {
      throw new RowFault('credentials has a type other than password and otp, which cannot be imported.');
    }
    const [secret, settings] = [
      objectIn(secretData, 'secretData'),
      objectIn(credentialData, 'credentialData'),
    ];
    return type === 'otp'
      ? ['totpSecret', toTotpSecret(secret, settings)]
      : ['passwordHash', toHash(secret, settings)];
  });
}

function objectIn(value: unknown, name: string): JsonObject {
  const object = fromJson(value, name);
  if (isJsonObject(object)) return object;
  throw new RowFault(`${name} must be a JSON object.`);
}

/** Keycloak wraps each of its parameters in a list. */
function text(value: unknown, fallback = ''): string {
  const single: unknown = Array.isArray(value) ? value[0] : value;
  return typeof single === 'string' || typeof single === 'number' ? String(single) : fallback;
}

/** In the PHC string format. */
function toHash({ salt, value }: JsonObject, settings: JsonObject): string {
  const [algorithm, iterations] = [text(settings.algorithm), text(settings.hashIterations)];
  const saltAndKey = `${text(salt)}$${text(value)}`.replaceAll('=', '');
  if (algorithm === 'bcrypt') return text(value);
  if (algorithm !== 'argon2') return `$${algorithm}$i=${iterations}$${saltAndKey}`;
  const { type, version, memory, parallelism } = objectIn(
    settings.additionalParameters,
    'additionalParameters',
  );
  const costs = `m=${text(memory)},t=${iterations},p=${text(parallelism)}`;
  return `$argon2${text(type)}$v=${ARGON2_VERSIONS[text(version, '1.3')] ?? 0}$${costs}$${saltAndKey}`;
}

function toTotpSecret(
  { value }: JsonObject,
  { subType, digits, period, algorithm, secretEncoding }: JsonObject,
): string {
  if (
    [text(subType), text(digits), text(period), text(algorithm)].join() !== 'totp,6,30,HmacSHA1' ||
    !text(value)
  ) {
    throw new RowFault('credentials has an otp that is not TOTP with 6 digits, 30 seconds and SHA-1.');
  }
  return secretEncoding === 'BASE32' ? text(value) : Secret.fromUTF8(text(value)).base32;
}
