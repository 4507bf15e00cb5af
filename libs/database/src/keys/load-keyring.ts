import { createSecretKey, hkdfSync, type KeyObject, randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import type { DataSource, EntityManager } from 'typeorm';
import type { Config } from '#config';
import { type Key, Keyring, type KeyPurpose, seal, StartupError, unseal } from '#kernel';
import { generatedSecret, secretFileOf } from './secret-file.js';

const KEY_BYTES = 32;

interface WrappedKey {
  id: string;
  wrapped: string;
}

/** The keys are random and only wrapped by `SECRET`, so changing it invalidates no hash and no cookie. */
export async function loadKeyring(dataSource: DataSource, config: Config): Promise<Keyring> {
  const secret = config.secret ?? (await generatedSecret(config.dataDir));
  return dataSource.transaction(async (manager) => {
    await manager.query('LOCK TABLE wrapped_key IN EXCLUSIVE MODE');
    const load = (purpose: KeyPurpose): Promise<Key> => loadKey(manager, purpose, secret, config);
    return new Keyring({
      cookie: await load('cookie'),
      hmac: await load('hmac'),
      encryption: await load('encryption'),
    });
  });
}

export async function canUnwrapKeys(dataSource: DataSource, config: Config): Promise<boolean> {
  const secret =
    config.secret ??
    (existsSync(secretFileOf(config.dataDir)) ? await generatedSecret(config.dataDir) : undefined);
  const keys = await dataSource.query<WrappedKey[]>('SELECT id, wrapped FROM wrapped_key');
  return keys.every((key) => unwrap(key, secret) ?? unwrap(key, config.previousSecret));
}

async function loadKey(
  manager: EntityManager,
  purpose: KeyPurpose,
  secret: string,
  config: Config,
): Promise<Key> {
  const [stored] = await manager.query<WrappedKey[]>(
    'SELECT id, wrapped FROM wrapped_key WHERE purpose = $1',
    [purpose],
  );
  const current = stored && unwrap(stored, secret);
  if (current) return { id: stored.id, material: createSecretKey(current) };

  const id = stored?.id ?? randomBytes(6).toString('base64url');
  const bytes = stored ? unwrap(stored, config.previousSecret) : randomBytes(KEY_BYTES);
  if (!bytes) throw mismatch(config);
  await manager.query(
    `INSERT INTO wrapped_key (id, purpose, wrapped) VALUES ($1, $2, $3)
     ON CONFLICT (id) DO UPDATE SET wrapped = excluded.wrapped`,
    [id, purpose, seal(wrappingKey(secret, id), id, bytes)],
  );
  return { id, material: createSecretKey(bytes) };
}

function wrappingKey(secret: string, keyId: string): KeyObject {
  return createSecretKey(Buffer.from(hkdfSync('sha256', secret, keyId, 'gjallar key wrapping', KEY_BYTES)));
}

function unwrap({ id, wrapped }: WrappedKey, secret?: string): Buffer | undefined {
  if (secret === undefined) return undefined;
  try {
    return unseal(wrappingKey(secret, id), id, wrapped);
  } catch {
    return undefined;
  }
}

function mismatch(config: Config): StartupError {
  const used = config.secret
    ? 'SECRET'
    : `SECRET is unset, and the one generated in ${secretFileOf(config.dataDir)}`;
  return new StartupError(
    `${used} does not match this database: its keys were wrapped by another. ` +
      'Set SECRET to that one or, to change it, give it as SECRET_PREVIOUS.',
  );
}
