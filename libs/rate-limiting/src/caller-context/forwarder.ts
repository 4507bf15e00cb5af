import type { IncomingMessage } from 'node:http';
import { ApiError, type CallingClient, IpAddress, TRUSTED_FORWARDER } from '#kernel';

/** The end user's address, from a client that is entitled to report it. Such a client must, and nobody else may. */
export function forwardedAddressOf(
  request: IncomingMessage,
  client?: CallingClient,
  mayLackEndUser = false,
): IpAddress | undefined {
  const header = request.headers['modgud-forwarded-for'];
  if (!client?.confidential || !client.capabilities.includes(TRUSTED_FORWARDER)) {
    if (header === undefined) return undefined;
    throw new ApiError(
      400,
      'Auth.ForwarderNotTrusted',
      `Modgud-Forwarded-For is accepted only from an authenticated confidential client with ${TRUSTED_FORWARDER}.`,
    );
  }

  if (header === undefined && mayLackEndUser) return undefined;
  const address = typeof header === 'string' ? IpAddress.parse(header) : undefined;
  if (address) return address;
  throw new ApiError(
    400,
    'Auth.ForwardedAddressRequired',
    'A trusted forwarder must send exactly one IP address in Modgud-Forwarded-For, with no port, zone or brackets.',
  );
}
