import { QueryClient, type UseQueryOptions, type UseQueryResult, useQuery } from '@tanstack/react-query';

/** The server said no, and asking again would not change that. */
class Refused extends Error {}

export class TokenNeeded extends Refused {}

export const queries: QueryClient = new QueryClient({
  defaultOptions: {
    // The server is most often on this machine, and answers when the browser thinks that it is offline.
    queries: { networkMode: 'always', retry: (failures, error) => failures < 2 && !(error instanceof Refused) },
    mutations: { networkMode: 'always' },
  },
});

type Options<Answer> = Omit<UseQueryOptions<Answer>, 'queryKey' | 'queryFn'>;

/** `Answer` is the type of the route's schema. The path is the key in `queries`. */
export function useApi<Answer>(path: string, options: Options<Answer> = {}): UseQueryResult<Answer> {
  return useQuery({ queryKey: [path], queryFn: ({ signal }) => request<Answer>(path, { signal }), ...options });
}

export function post<Answer>(path: string, body: unknown): Promise<Answer> {
  return request(path, { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) });
}

export async function request<Answer>(path: string, init?: RequestInit): Promise<Answer> {
  const response = await fetch(path, init).catch(() => {
    throw new Error('The server does not answer. Is translate-eval serve still running?');
  });
  const answer = await response.json().catch(() => undefined);
  if (response.ok && answer !== undefined) return answer;
  const message = answer?.error ?? `The server answered ${response.status}.`;
  if (response.status === 401) throw new TokenNeeded(message);
  throw response.status < 500 ? new Refused(message) : new Error(message);
}
