import type { Request } from 'express';
import passport, { type StrategyCreated } from 'passport';
import { BasicStrategy } from 'passport-http';

export interface ClientCredentials {
  clientId: string;
  secret: string;
}

/** RFC 6749 2.3.1 form-encodes both parts. A stray `%` stays as it is, and then is simply a wrong credential. */
function formDecode(text: string): string {
  try {
    return decodeURIComponent(text.replaceAll('+', ' '));
  } catch {
    return text;
  }
}

/**
 * `client_secret_basic`. The stock strategy takes any scheme that contains "basic", cuts a secret at its
 * first colon and decodes nothing, so this one reads the header itself.
 */
class ClientSecretBasicStrategy extends BasicStrategy {
  constructor() {
    super((clientId, secret, done) => done(null, { clientId, secret }));
  }

  override authenticate(this: StrategyCreated<this>, request: Request): void {
    const [, encoded = ''] = /^Basic +([\w+/-]+={0,2})$/i.exec(request.headers.authorization ?? '') ?? [];
    const [clientId = '', ...rest] = Buffer.from(encoded, 'base64').toString().split(':');
    const secret = rest.join(':');
    if (clientId === '' || secret === '') this.fail();
    else this.success({ clientId: formDecode(clientId), secret: formDecode(secret) });
  }
}

const authenticator = new passport.Passport().use(new ClientSecretBasicStrategy());

/** The credentials as claimed. The caller compares them, since a budget must be spent before that. */
export function readBasicCredentials(request: Request): Promise<ClientCredentials | undefined> {
  return new Promise((resolve, reject) => {
    const done = (_error: unknown, claimed: ClientCredentials | false): void => resolve(claimed || undefined);
    const middleware = authenticator.authenticate('basic', { session: false }, done) as (
      ...args: unknown[]
    ) => void;
    middleware(request, request.res, reject);
  });
}
