/** Where oidc-provider keeps `Provider.ctx`. It is no part of its API, which is one reason why its version is pinned. */
declare module 'oidc-provider/lib/helpers/als.js' {
  import type { AsyncLocalStorage } from 'node:async_hooks';

  const storage: AsyncLocalStorage<unknown>;
  export default storage;
}
