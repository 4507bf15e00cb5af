import { Injectable } from '@nestjs/common';
import type { Request } from 'express';

/** A port that the account library fills. */
@Injectable()
export class DeviceTrust {
  /** The addresses and user names of the users whom the request's device is trusted for. */
  namesOf: (request: Request) => Promise<readonly string[]> = () => Promise.resolve([]);
}
