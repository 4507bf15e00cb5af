import { createServer, IncomingMessage, ServerResponse } from 'node:http';
import { ExpressAdapter } from '@nestjs/platform-express';
import type { Express, RequestHandler } from 'express';

const WITHOUT_PARAMETERS = /^[\w/.-]+$/;

/** Nest's adapter for Express, less two costs that every request would pay. */
export class HttpAdapter extends ExpressAdapter {
  private readonly posts = new Map<string, RequestHandler>();

  /**
   * Express gives each request and response another prototype as it arrives, after which V8 treats every one as an
   * object of a new shape. Here they are born with that prototype, so the change is none.
   */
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

  /** Express tries its routes one by one. A POST that spells its path as declared is looked up ahead of them. */
  override post(path: unknown, handler?: RequestHandler): unknown {
    if (handler && typeof path === 'string' && WITHOUT_PARAMETERS.test(path) && !this.posts.has(path)) {
      if (this.posts.size === 0) this.use(this.lookUp);
      this.posts.set(path, handler);
    }
    return super.post(path, handler as never);
  }

  private readonly lookUp: RequestHandler = (request, response, next) => {
    const handler = request.method === 'POST' ? this.posts.get(request.url) : undefined;
    if (!handler) return next();
    request.route = { path: request.url };
    return handler(request, response, next);
  };
}
