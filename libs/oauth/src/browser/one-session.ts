import { Injectable } from '@nestjs/common';
import type { Request } from 'express';
import type { KoaContextWithOIDC, Provider } from 'oidc-provider';
import { type Session, Sessions, SignIn, Visits } from '#account';
import { CookieJar, siteOf } from '#http';
import { Attached, SECOND } from '#kernel';
import { amrOf } from '../provider/claims.js';

/**
 * There is one session, the account's. oidc-provider keeps a record of its own for its forms, but who is signed in
 * is copied into it on every request, so its cookie is no credential and nothing can outlive a logout or a lock.
 */
@Injectable()
export class OneSession {
  private readonly current = new Attached<Session>();

  constructor(
    private readonly sessions: Sessions,
    private readonly signIn: SignIn,
    private readonly visits: Visits,
  ) {}

  of(ctx: KoaContextWithOIDC): Session | undefined {
    return this.current.get(ctx.req);
  }

  end(ctx: KoaContextWithOIDC): Promise<void> {
    return this.signIn.signOut(this.visits.transform(ctx.req as Request));
  }

  attachTo({ Session: ProviderSession }: Provider): void {
    const load = ProviderSession.get.bind(ProviderSession);
    ProviderSession.get = async (ctx) => {
      const mirror = await load(ctx);
      const session = await this.sessions.current(
        siteOf(ctx.req).realm.id,
        new CookieJar(ctx.req as Request),
      );
      if (session) this.current.set(ctx.req, session);
      return Object.assign(mirror, {
        accountId: session?.userId,
        loginTs: session && Math.floor(session.signedInAt.getTime() / SECOND),
        amr: session && amrOf(session.methods),
        authorizations: undefined,
        transient: true,
        // Saved whenever a page may need it next: the device pages show their form again after any error.
        touched: session !== undefined || /^\/connect\/verify/i.test(ctx.path),
      });
    };
  }
}
