import { sum } from '../../system/collections.js';
import { type AgentEvent, type EventOf, ofType, type StopReason, type Tokens } from '../events.js';
import { type Budget, type Limits, MEASURES, type Measure } from '../limits.js';
import type { Log } from '../log.js';
import type { Model } from '../model/model.js';
import { costOf } from '../model/prices.js';
import { guessTokens, sizeOfMessage } from './context.js';

const REASONS = { turns: 'turn-limit', tokens: 'token-limit', cost: 'cost-limit', seconds: 'time-limit' } as const;

/** How many even shares of what is left one step may take. */
const MOST_SHARES = 3;
const TURNS_IN_A_STEP = { least: 10, most: 60 };

export function limitReached(budget: Budget, events: readonly AgentEvent[]): StopReason | undefined {
  const spent = spentIn(events);
  const measure = MEASURES.find((each) => spent[each] >= (budget[each] ?? Infinity));
  return measure && REASONS[measure];
}

/** What the open step may spend. Unless the user says, a share that keeps one hard module from eating the budget. */
export function stepLimits({ attempt, step }: Limits, log: Log, stepsLeft: number): Budget {
  const before = spentIn(log.events.slice(0, -log.step.length));
  const shareOf = (measure: Measure): number =>
    ((attempt[measure] ?? Infinity) - before[measure]) * Math.min(1, MOST_SHARES / Math.max(1, stepsLeft));
  const turns = Math.min(TURNS_IN_A_STEP.most, Math.max(TURNS_IN_A_STEP.least, shareOf('turns')));
  return {
    turns: step.turns ?? turns,
    tokens: step.tokens ?? shareOf('tokens'),
    cost: step.cost ?? shareOf('cost'),
    seconds: step.seconds ?? shareOf('seconds'),
  };
}

export function guessCost(turn: EventOf<'turn'>, { prices }: Pick<Model, 'prices'>): number | undefined {
  return (turn.cost === null && costOf(tokensOf(turn), prices)) || undefined;
}

function spentIn(events: readonly AgentEvent[]): Record<Measure, number> {
  const turns = ofType(events, 'turn');
  return {
    turns: turns.length,
    tokens: sum(turns.map(tokensOf).map(({ input, output }) => input + output)),
    cost: sum(turns.map((turn) => turn.cost ?? turn.guessedCost ?? 0)),
    seconds: sum([...turns, ...ofType(events, 'tool-result')].map(({ seconds }) => seconds)),
  };
}

/** A limit must hold even where the endpoint counts nothing. The guess is never reported. */
function tokensOf(turn: EventOf<'turn'>): Tokens {
  return (
    turn.tokens ?? {
      input: guessTokens(turn.asked),
      output: guessTokens(sizeOfMessage({ role: 'assistant', ...turn })),
    }
  );
}
