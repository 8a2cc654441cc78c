import { sum } from '../../system/collections.js';
import { EvaluatorError } from '../../system/errors.js';
import { type AgentEvent, ofType, type StopReason } from '../events.js';
import type { Budget } from '../limits.js';
import type { Agent } from '../task.js';

/** Why the log of a client's calls may not go on, if so. */
export function whyStop(events: readonly AgentEvent[], budget: Budget): StopReason | undefined {
  const turns = ofType(events, 'turn');
  if (turns.at(-1)?.calls[0]?.name === 'finish') return 'finished';
  if (turns.length >= (budget.turns ?? Infinity)) return 'turn-limit';
  return secondsLeft(events, budget) <= 0 ? 'time-limit' : undefined;
}

export function secondsLeft(events: readonly AgentEvent[], { seconds = Infinity }: Budget): number {
  return seconds - sum(events.map((event) => ('seconds' in event ? event.seconds : 0)));
}

/** The agent of an attempt that is resumed with no client, so that what exists is graded. */
export function absentClient(budget: Budget): Agent {
  return async ({ log }) => {
    if (ofType(log.events, 'turn').length > 0) return whyStop(log.events, budget) ?? 'disconnected';
    throw new EvaluatorError('No call of the client was answered. To let it go on: translate-eval mcp --resume');
  };
}
