import storage from 'oidc-provider/lib/helpers/als.js';

let underWay = 0;

/**
 * Runs one of oidc-provider's requests. Before Node 24, the storage behind `Provider.ctx` hooks every promise in the
 * process from its first use on, which makes all other routes a fifth dearer. So it is off while no request needs it.
 */
export async function withProviderContext(handle: () => Promise<void>): Promise<void> {
  underWay++;
  try {
    await handle();
  } finally {
    if (--underWay === 0) storage.disable();
  }
}
