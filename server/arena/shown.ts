import type { Answer } from '../../agent/ask/exchange.js';
import { entrantsByAttempt } from '../../jobs/arena/contenders.js';
import { stateOf } from '../../jobs/arena/state.js';
import type { Battle } from '../../store/battles.js';
import type { Store } from '../../store/schema.js';
import type { ArenaAnswer, BattleHead, ListedBattles, ShownBattle } from './schema.js';

/** All that leaves the server of a battle passes here. Fields are named one by one, so that a new one stays hidden. */
export async function shownBattle(store: Store, battle: Battle): Promise<ShownBattle> {
  const head = headOf(battle, await entrantsOf(store, [battle]));
  const isRevealed = battle.vote !== null;
  if (battle.kind === 'translations') {
    const { kind, c, rust, sides } = battle;
    return { ...head, kind, function: battle.function, c, rust, attempts: isRevealed ? sides : null };
  }
  const rounds = battle.rounds.map(({ question, answers }) => ({
    question,
    answers: answers && { left: answerOf(answers.left, isRevealed), right: answerOf(answers.right, isRevealed) },
  }));
  return { ...head, kind: battle.kind, attempt: battle.attempt, rounds };
}

export async function listedBattles(
  store: Store,
  { total, battles }: { total: number; battles: Battle[] },
): Promise<ListedBattles> {
  const entrants = await entrantsOf(store, battles);
  return {
    total,
    battles: battles.map((battle) => ({
      ...headOf(battle, entrants),
      title: battle.kind === 'translations' ? battle.function : (battle.rounds[0]?.question ?? ''),
    })),
  };
}

async function entrantsOf(store: Store, battles: Battle[]): Promise<Map<string, string>> {
  return battles.some(({ kind, vote }) => vote && kind === 'translations') ? await entrantsByAttempt(store) : new Map();
}

function headOf(battle: Battle, entrants: Map<string, string>): BattleHead {
  const { id, createdAt, corpus, vote, sides } = battle;
  const names = { left: entrants.get(sides.left) ?? sides.left, right: entrants.get(sides.right) ?? sides.right };
  return { id, createdAt, corpus, state: stateOf(battle), vote, names: vote && names };
}

function answerOf(answer: Answer, isRevealed: boolean): ArenaAnswer {
  const { text, stop, citations, read, searched, turns, seconds, tokens, cost } = answer;
  return { text, stop, citations, read, searched, spent: isRevealed ? { turns, seconds, tokens, cost } : null };
}
