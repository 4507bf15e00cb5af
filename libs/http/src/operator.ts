import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';

/** Names the realm on an operator's connection, where there is no host to pick it. */
export const REALM_HEADER = 'gjallar-realm';

const operatorConnections = new WeakSet<Duplex>();

/** For the command line's connections, which never come over the network. Whoever opens one holds the database. */
export function admitOperator(connection: Duplex): void {
  operatorConnections.add(connection);
}

export function isOperator({ socket }: IncomingMessage): boolean {
  return operatorConnections.has(socket);
}
