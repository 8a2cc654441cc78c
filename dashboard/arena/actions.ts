import { type UseMutationResult, useMutation } from '@tanstack/react-query';
import { useEffect } from 'react';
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

/** A key that acts anywhere on the page, but not while the user types or a dialog is open. */
export function useKey(key: string, act: (() => void) | undefined): void {
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      if (event.key !== key || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
      const isTyping = event.target instanceof Element && event.target.matches('input, textarea, select');
      if (!isTyping && !document.querySelector('dialog[open]')) act?.();
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, [key, act]);
}
