import { type Battle, changeBattle, readBattle, type Vote } from '../../store/battles.js';
import { now, type Store } from '../../store/schema.js';
import { changedMeanwhile, requireOpen } from './state.js';

/** A battle takes one vote. Of two that come at once, one is refused. */
export async function castVote(store: Store, id: string, choice: Vote, by: string | null): Promise<Battle> {
  const battle = await readBattle(store, id);
  requireOpen(battle);
  return (await changeBattle(store, battle, { vote: { choice, by, at: now() } })) ?? changedMeanwhile();
}
