import {
  keepPreviousData,
  QueryClient,
  useMutation,
  type UseMutationResult,
  useQuery,
  type UseQueryResult,
} from '@tanstack/react-query';
import { toast } from '../ui/toast.js';
import { api, type Query } from './client.js';

export const queryClient = new QueryClient({
  defaultOptions: {
    // The server may well be on this machine, so being offline says nothing.
    queries: { retry: false, networkMode: 'always' },
    mutations: { networkMode: 'always', gcTime: 0 },
  },
});

/** Reads from the admin API. When only the query changes, the last answer stays until the next is there. */
export function useGet<Answer>(
  path: string,
  query: Query = {},
  options: { refetchInterval?: number; enabled?: boolean } = {},
): UseQueryResult<Answer> {
  return useQuery<Answer>({
    queryKey: [path, query],
    queryFn: () => api.get<Answer>(path, query),
    placeholderData: (last, lastQuery) =>
      lastQuery?.queryKey[0] === path ? keepPreviousData(last) : undefined,
    ...options,
  });
}

/** A change. It is over once all that is on screen has been read again, and then says `done` in a toast. */
export function useChange<Input = void, Answer = unknown>(
  change: (input: Input) => Promise<Answer>,
  done?: string,
): UseMutationResult<Answer, Error, Input> {
  return useMutation({
    mutationFn: change,
    async onSuccess() {
      await queryClient.invalidateQueries();
      if (done) toast(done);
    },
  });
}
