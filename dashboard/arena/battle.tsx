import type { ReactNode } from 'react';
import type { ShownBattle } from '../../server/arena/schema.js';
import { useApi } from '../api.js';
import { Loaded } from '../parts/loaded.js';
import { battlePath } from './actions.js';
import { Questions } from './questions.js';
import { Translations } from './translations.js';

export function BattleView({ id }: { id: string }): ReactNode {
  const query = useApi<ShownBattle>(battlePath(id), {
    refetchInterval: ({ state }) => state.data?.state === 'answering' && 1000,
  });
  return (
    <Loaded query={query}>
      {(battle) => (battle.kind === 'translations' ? <Translations battle={battle} /> : <Questions battle={battle} />)}
    </Loaded>
  );
}
