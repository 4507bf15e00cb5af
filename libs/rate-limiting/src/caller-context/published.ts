import type { IncomingMessage } from 'node:http';
import type { CallerContext } from '#kernel';

/** The caller of each request that has passed its policy. */
export const published = new WeakMap<IncomingMessage, CallerContext>();
