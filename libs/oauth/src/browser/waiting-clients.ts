import { Injectable } from '@nestjs/common';
import { ClientDirectory } from '#clients';
import { Records } from '../storage/records.js';

const RESUMES = /^\/connect\/(?:authorize|verify)\/([\w-]+)$/;

/** Tells a sign-in page whom it is for. The name comes from the stored request, so a link cannot make one up. */
@Injectable()
export class WaitingClients {
  constructor(
    private readonly records: Records,
    private readonly clients: ClientDirectory,
  ) {}

  async nameAt(realmId: string, returnUrl: string): Promise<string | undefined> {
    const [, id] = RESUMES.exec(returnUrl) ?? [];
    const record = id ? await this.records.find({ realmId, model: 'Interaction', id }) : undefined;
    const clientId = record?.payload.params?.client_id;
    if (typeof clientId !== 'string') return undefined;
    const { client } = (await this.clients.find(realmId, clientId)) ?? {};
    // A self-registered client can call itself anything, and only the consent page has the room to say so.
    return client?.selfRegistered ? undefined : client?.displayName;
  }
}
