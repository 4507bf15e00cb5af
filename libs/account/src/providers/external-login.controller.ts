import { Get, Param, Query, Req, Res } from '@nestjs/common';
import type { Request, Response } from 'express';
import { is, Optional } from '#http';
import { Access, ApiError, NoRateLimit } from '#kernel';
import { AuthRateLimit } from '#rate-limiting';
import { AccountController } from '../account-controller.js';
import { withParameters } from '../mail-link.js';
import { SignIn } from '../sessions/sign-in.js';
import { CurrentVisit, type Visit } from '../visit.js';
import { Departures } from './departures.js';
import { ExternalAccounts, noAccount } from './external-accounts.js';
import { LoginProviders } from './login-providers.js';
import { Upstream } from './upstream.js';

const ROUTES = '/api/account/external-login';

class StartQuery {
  @Optional(is.localPath) returnUrl?: string;
  @Optional(is.oneOf(['true'])) moved?: string;
}

@AccountController()
@Access('public')
export class ExternalLoginController {
  constructor(
    private readonly providers: LoginProviders,
    private readonly upstream: Upstream,
    private readonly departures: Departures,
    private readonly accounts: ExternalAccounts,
    private readonly signIn: SignIn,
  ) {}

  @Get('external-logins')
  @NoRateLimit('read-only')
  list(@CurrentVisit() { realm }: Visit): Promise<{ slug: string; displayName: string }[]> {
    return this.providers.offered(realm.id);
  }

  @Get('external-login/:slug/start')
  @AuthRateLimit('provider-start')
  async start(
    @Param('slug') slug: string,
    @Query() { returnUrl = '/', moved }: StartQuery,
    @CurrentVisit() visit: Visit,
    @Res() response: Response,
  ): Promise<void> {
    const provider = await this.providers.find(visit.realm.id, slug);
    // The provider sends the browser back to the first domain, so that is where the cookie must be set.
    if (!moved && visit.hostOrigin !== visit.origin) {
      return response.redirect(
        withParameters(`${visit.origin}${ROUTES}/${provider.slug}/start`, { returnUrl, moved: 'true' }),
      );
    }

    const departure = this.departures.create(provider.id, returnUrl);
    const destination = await this.upstream.authorizationUrl(
      provider,
      `${visit.origin}${ROUTES}/finish`,
      departure,
    );
    await this.departures.keep(departure, visit);
    response.redirect(destination.href);
  }

  @Get('external-login/finish')
  @AuthRateLimit('provider-callback')
  async finish(
    @Req() request: Request,
    @CurrentVisit() visit: Visit,
    @Res() response: Response,
  ): Promise<void> {
    const callback = new URL(`${visit.origin}${ROUTES}/finish`);
    callback.search = /\?.*/.exec(request.originalUrl)?.[0] ?? '';
    const departure = await this.departures.take(callback.searchParams.get('state') ?? '', visit);
    if (!departure) {
      throw new ApiError(
        400,
        'ExternalLogin.InvalidState',
        'This sign-in has expired, or began in another browser. Please start again.',
      );
    }

    const provider = await this.providers.find(visit.realm.id, departure.providerId);
    const user = await this.accounts.userFor(
      provider,
      await this.upstream.claims(provider, callback, departure),
      visit,
    );
    const answer = user && (await this.signIn.afterFirstFactor(user, 'provider', visit));
    if (!answer) throw noAccount(provider);
    const { returnUrl } = departure;
    response.redirect(
      'requiresMfa' in answer ? `/second-factor?returnUrl=${encodeURIComponent(returnUrl)}` : returnUrl,
    );
  }
}
