import type { Battle } from '../../store/battles.js';
import { isAlive } from '../../store/workers.js';
import { ConflictError } from '../../system/errors.js';

export const BATTLE_STATES = ['answering', 'open', 'voted', 'failed', 'interrupted'] as const;

export type BattleState = (typeof BATTLE_STATES)[number];

const CLOSED: Record<Exclude<BattleState, 'open'>, string> = {
  answering: 'The models are still answering. Wait until the battle is open.',
  voted: 'This battle has had its vote. Start another.',
  failed: 'A model gave no answer, so this battle does not count. Start another.',
  interrupted: 'The server stopped before the answers came, so this battle does not count. Start another.',
};

/** A server that is killed writes nothing, so a battle is interrupted when its process is gone. */
export function stateOf(battle: Battle): BattleState {
  if (battle.vote) return 'voted';
  if (battle.kind === 'translations' || battle.rounds.at(-1)?.answers) return 'open';
  if (!battle.asker) return 'failed';
  return isAlive(battle.asker) ? 'answering' : 'interrupted';
}

export function requireOpen(battle: Battle): void {
  const state = stateOf(battle);
  if (state !== 'open') throw new ConflictError(CLOSED[state]);
}

export function changedMeanwhile(): never {
  throw new ConflictError('Another vote or question for this battle came first. Read it again.');
}
