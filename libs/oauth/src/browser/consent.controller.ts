import { Body, Controller, Get, Post, Req, Res } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import type { Request, Response } from 'express';
import { errors, type Interaction } from 'oidc-provider';
import { CurrentSession, Session } from '#account';
import { ClientDirectory } from '#clients';
import { Field, is, siteOf } from '#http';
import { Access, ApiError, NoRateLimit } from '#kernel';
import { Providers } from '../provider/providers.js';
import { splitScope } from '../provider/scopes.js';
import { consentPage } from './consent-page.js';
import { Consents } from './consents.js';

class Decision {
  @Field(is.oneOf(['allow', 'deny'])) decision!: 'allow' | 'deny';
}

@ApiExcludeController()
@Controller('connect/consent/:uid')
@Access('signed-in')
@NoRateLimit('own-session')
export class ConsentController {
  constructor(
    private readonly providers: Providers,
    private readonly clients: ClientDirectory,
    private readonly consents: Consents,
  ) {}

  @Get()
  async ask(
    @Req() request: Request,
    @Res() response: Response,
    @CurrentSession() session: Session,
  ): Promise<void> {
    const { params, uid, returnTo } = await this.interactionOf(request, response, session);
    const site = siteOf(request);
    const known = await this.clients.find(site.realm.id, String(params.client_id));
    // A self-registered client can call itself anything, so the page also shows where the code will go.
    const destination = URL.parse(String(params.redirect_uri));
    response.send(
      consentPage(site, {
        action: `/connect/consent/${uid}`,
        resumesAt: new URL(returnTo).pathname,
        client: known?.client.displayName ?? String(params.client_id),
        selfRegistered: known?.client.selfRegistered,
        user: session.user.email,
        scopes: splitScope(params.scope),
        returnsTo: destination ? destination.host || destination.protocol : undefined,
      }),
    );
  }

  @Post()
  async decide(
    @Body() { decision }: Decision,
    @Req() request: Request,
    @Res() response: Response,
    @CurrentSession() session: Session,
  ): Promise<void> {
    const interaction = await this.interactionOf(request, response, session);
    const { client_id: clientId, scope } = interaction.params;
    if (decision === 'allow') await this.consents.add(session.user, String(clientId), splitScope(scope));
    interaction.result =
      decision === 'allow'
        ? { consent: {} }
        : { error: 'access_denied', error_description: 'the user did not consent' };
    await interaction.persist();
    response.redirect(303, new URL(interaction.returnTo).pathname);
  }

  /** The one that this browser opened, for the user who is signed in now. */
  private async interactionOf(
    request: Request,
    response: Response,
    { userId }: Session,
  ): Promise<Interaction> {
    const provider = await this.providers.of(siteOf(request));
    const interaction = await provider.interactionDetails(request, response).catch((error: unknown) => {
      if (!(error instanceof errors.SessionNotFound)) throw error;
    });
    if (interaction?.prompt.name === 'consent' && interaction.session?.accountId === userId)
      return interaction;
    throw new ApiError(
      400,
      'invalid_request',
      'This request has expired. Go back to the application, and try again.',
    );
  }
}
