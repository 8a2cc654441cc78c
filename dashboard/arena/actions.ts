import { type UseMutationResult, useMutation } from '@tanstack/react-query';
import type { ShownBattle } from '../../server/arena/schema.js';
import { post, queries } from '../api.js';
import { url } from '../url.js';

export const battlePath = (id: string): string => url`/api/arena/battles/${id}`;

/** Posts to a route that answers with a battle. After a refusal the battle is read again, since it may have changed. */
export function useBattlePost<Body>(path: string): UseMutationResult<ShownBattle, Error, Body> {
  return useMutation({
    mutationFn: (body: Body) => post<ShownBattle>(path, body),
    onSuccess: (battle) => void queries.setQueryData([battlePath(battle.id)], battle),
    onSettled: () => {
      void queries.invalidateQueries({ predicate: ({ queryKey }) => `${queryKey}`.startsWith('/api/arena/battles') });
    },
  });
}
