import type { IncomingMessage } from 'node:http';
import { Injectable } from '@nestjs/common';

/** A port that the OAuth library fills. `verify` names the actor behind a request's bearer token, or throws. */
@Injectable()
export class AdminTokens {
  verify?: (request: IncomingMessage) => Promise<string>;
}
