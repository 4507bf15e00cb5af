import type { Config } from '#config';
import { IpAddress } from '#kernel';
import type { Finding } from './finding.js';

export function checkProxy({ publicUrl, proxyNetworks, clientAddressHeader, host }: Config): Finding[] {
  const check = 'proxy';
  const findings: Finding[] = [];
  const isLocal =
    publicUrl.hostname === 'localhost' ||
    IpAddress.parse(publicUrl.hostname.replace(/[[\]]/g, ''))?.isLoopback;

  if (proxyNetworks.some((network) => network.isVast)) {
    const message =
      'PROXY_ALLOWED_NETWORKS trusts callers from anywhere, so they can forge their address and host.';
    findings.push({ check, status: 'fault', message, cure: 'List only the addresses of your proxies.' });
  }
  if (!clientAddressHeader && (proxyNetworks.length > 0 || publicUrl.protocol === 'https:')) {
    const message =
      'A proxy stands in front, but CLIENT_ADDRESS_HEADER is unset, so all callers share one source bucket.';
    const cure = 'List the proxy in PROXY_ALLOWED_NETWORKS, and set CLIENT_ADDRESS_HEADER=x-forwarded-for.';
    findings.push({ check, status: 'warning', message, cure });
  }
  if (publicUrl.protocol === 'http:' && !isLocal) {
    const message =
      'PUBLIC_URL is plain HTTP, so passwords and cookies travel in the clear, and passkeys do not work.';
    findings.push({
      check,
      status: 'warning',
      message,
      cure: 'Put a TLS proxy in front, and make PUBLIC_URL https.',
    });
  }
  if (isLocal && ['0.0.0.0', '::'].includes(host)) {
    const message = 'The server listens on every address, but answers only to the host localhost.';
    findings.push({
      check,
      status: 'warning',
      message,
      cure: 'Set PUBLIC_URL to the origin that users see.',
    });
  }
  const reported = clientAddressHeader
    ? `Listed proxies report the caller in ${clientAddressHeader}.`
    : 'No proxy is set up.';
  return findings.length > 0 ? findings : [{ check, status: 'ok', message: reported }];
}
