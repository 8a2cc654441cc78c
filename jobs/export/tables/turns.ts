import type { LoggedEvent } from '../../../store/events.js';
import type { Logged } from '../../../store/logged.js';
import { sum } from '../../../system/collections.js';
import { OF_ATTEMPT } from './shared-columns.js';
import { type Table, tableOf } from './table.js';

type Source = {
  attempt: Logged;
  number: number;
  step?: { number: number; title: string };
  turn: LoggedEvent<'turn'>;
  results: LoggedEvent<'tool-result'>[];
};

export const TURNS: Table = tableOf<Source>(turnsOf, {
  ...OF_ATTEMPT,
  turn: ['count', ({ number }) => number],
  event: ['count', ({ turn }) => turn.sequence],
  time: ['time', ({ turn }) => turn.at],
  step: ['count', ({ step }) => step?.number],
  step_title: ['text', ({ step }) => step?.title],
  input_tokens: ['count', ({ turn }) => turn.tokens?.input],
  output_tokens: ['count', ({ turn }) => turn.tokens?.output],
  cached_tokens: ['count', ({ turn }) => turn.tokens?.cached],
  cost: ['number', ({ turn }) => turn.cost],
  // A recording keeps no times.
  seconds: ['number', ({ turn }) => turn.seconds || null],
  tool_seconds: ['number', ({ results }) => sum(results.map(({ seconds }) => seconds))],
  calls: ['count', ({ turn }) => turn.calls.length],
  failed_calls: ['count', ({ results }) => results.filter(({ isError }) => isError).length],
  tools: ['text', ({ turn }) => turn.calls.map(({ name }) => name).join(' ')],
  cut_off: ['flag', ({ turn }) => turn.isCutOff === true],
  text: ['text', ({ turn }) => turn.text],
});

function turnsOf(attempt: Logged): Source[] {
  const turns: Source[] = [];
  let step: Source['step'];
  for (const event of attempt.events) {
    if (event.type === 'step') step = { number: (step?.number ?? 0) + 1, title: event.title };
    if (event.type === 'turn') turns.push({ attempt, number: turns.length + 1, step, turn: event, results: [] });
    if (event.type === 'tool-result') turns.at(-1)?.results.push(event);
  }
  return turns;
}
