import { createServer, IncomingMessage, ServerResponse } from 'node:http';
import { ExpressAdapter } from '@nestjs/platform-express';
import type { Express } from 'express';

/**
 * Express gives each request and response another prototype as it arrives, after which V8 treats every one as an
 * object of a new shape. Here they are born with that prototype, so the change is none.
 */
export class HttpAdapter extends ExpressAdapter {
  override initHttpServer(): void {
    const express = this.getInstance<Express>();
    class Request extends IncomingMessage {}
    class Response extends ServerResponse<Request> {}
    express.request = Object.setPrototypeOf(Request.prototype, express.request) as Express['request'];
    express.response = Object.setPrototypeOf(Response.prototype, express.response) as Express['response'];
    this.setHttpServer(
      createServer({ IncomingMessage: Request, ServerResponse: Response as typeof ServerResponse }, express),
    );
  }
}
