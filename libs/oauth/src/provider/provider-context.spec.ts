import { Provider } from 'oidc-provider';
import storage from 'oidc-provider/lib/helpers/als.js';
import { withProviderContext } from './provider-context.js';

describe("oidc-provider's context", () => {
  it('lasts for a request that outlives another, and is there again for the next', async () => {
    const seen = [];
    const request = (name: string, wait: Promise<unknown>) =>
      withProviderContext(() =>
        storage.run(name, async () => {
          await wait;
          await new Promise(setImmediate);
          seen.push(Provider.ctx);
        }),
      );
    const quick = request('quick', Promise.resolve());
    await request('slow', quick);
    await request('next', Promise.resolve());
    expect(seen).toEqual(['quick', 'slow', 'next']);
  });

  it('is turned off after the last request, also one that fails', async () => {
    const disable = jest.spyOn(storage, 'disable');
    await expect(withProviderContext(() => Promise.reject(new Error('broken')))).rejects.toThrow('broken');
    expect(disable).toHaveBeenCalledTimes(1);
    disable.mockRestore();
  });
});
