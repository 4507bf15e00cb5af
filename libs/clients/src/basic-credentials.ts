import type { Request } from 'express';
import passport from 'passport';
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
 * first colon and decodes nothing, so it is handed a header in which none of that can happen.
 */
class ClientSecretBasicStrategy extends BasicStrategy {
  constructor() {
    super((clientId, secret, done) =>
      done(null, { clientId: formDecode(clientId), secret: decodeURIComponent(secret) }),
    );
  }

  override authenticate(request: Request): void {
    const [, encoded = ''] = /^Basic +([\w+/-]+={0,2})$/i.exec(request.headers.authorization ?? '') ?? [];
    const [clientId, ...secret] = Buffer.from(encoded, 'base64').toString().split(':');
    const escaped = encodeURIComponent(formDecode(secret.join(':')));
    const authorization = `Basic ${Buffer.from(`${clientId}:${escaped}`).toString('base64')}`;
    super.authenticate({ headers: { authorization } } as Request);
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
