import { prompt } from '../prompts.js';
import type { Exchange } from './exchanges.js';

const MOST_TURNS_WITHOUT_A_CALL = 3;

/** Turns in a row that each repeat an earlier one of the step, with the same results. That takes in cycles. */
const REPEATS = { warned: 2, stuck: 4 };

export function isStuck(exchanges: Exchange[]): boolean {
  const withoutACall = lastInARow(exchanges.map(({ turn }) => turn.calls.length === 0));
  return withoutACall >= MOST_TURNS_WITHOUT_A_CALL || repeatsIn(exchanges) >= REPEATS.stuck;
}

/** What the model is told after its last turn, besides the results of its calls. */
export function reminderFor(exchanges: Exchange[]): string | undefined {
  const turn = exchanges.at(-1)?.turn;
  if (turn?.isCutOff) return prompt('cut-off.md');
  if (turn?.calls.length === 0) return prompt('no-tool-call.md');
  return repeatsIn(exchanges) >= REPEATS.warned ? prompt('circles.md') : undefined;
}

function repeatsIn(exchanges: Exchange[]): number {
  const essences = exchanges.map(({ turn, results }) =>
    JSON.stringify(turn.calls.map((call, index) => [call.name, call.arguments, results[index]?.output])),
  );
  const isNew = essences.map((essence, index) => essences.indexOf(essence) === index);
  const isRepeat = exchanges.map(({ dropped }, index) => {
    // After doing something new, a model may well need to read again what a compaction took from it.
    const since = Math.min(dropped, isNew.lastIndexOf(true, index));
    return essences.slice(since, index).some((essence) => essence === essences[index]);
  });
  return lastInARow(isRepeat);
}

function lastInARow(flags: boolean[]): number {
  return flags.length - 1 - flags.lastIndexOf(false);
}
