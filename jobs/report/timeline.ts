import type { Result } from '../../store/results.js';
import { groupBy } from '../../system/collections.js';
import { byEntrant } from './entrants.js';
import { fieldOf } from './field.js';
import { withoutFlagged } from './measures.js';
import { type ReportOptions, settle } from './options.js';
import { pointsOf } from './points.js';
import type { Timeline } from './schema.js';
import { select } from './select.js';
import { isPredictor } from './wording/entrants.js';

export const MOST_INSTANTS = 60;

/** The Dynamic Points that `report --as-of` gives at the times when they may have changed. */
export function buildTimeline(results: Result[], given: ReportOptions = {}): Timeline {
  const options = settle(given);
  const translators = new Map([...byEntrant(results, given)].filter(([entrant]) => !isPredictor(entrant)));
  const changes = changesOf([...translators.values()].flat()).filter((at) => at <= (options.asOf ?? at));
  const instants = thinned(changes).map((at) => {
    const { entries: raw } = select(translators, { ...options, asOf: at });
    const entries = options.withoutFlagged ? raw.map(withoutFlagged) : raw;
    return { at, points: pointsOf(entries, fieldOf(entries, options)).points };
  });
  return { changes: changes.length, instants };
}

/** When an attempt got a verdict, or lost one by being taken up again. */
function changesOf(results: Result[]): string[] {
  const times = results.flatMap(({ history }) =>
    history.flatMap(({ at, outcome }, index) =>
      outcome.state === 'graded' || history[index - 1]?.outcome.state === 'graded' ? at : [],
    ),
  );
  return [...new Set(times)].sort();
}

/** The last of each equal span of time. Verdicts come in bursts, and what stands after one is what lasts. */
function thinned(times: string[]): string[] {
  if (times.length <= MOST_INSTANTS) return times;
  const [start, end] = [Date.parse(times[0] ?? ''), Date.parse(times.at(-1) ?? '')];
  const spans = groupBy(times, (at) => Math.ceil(((Date.parse(at) - start) / (end - start)) * (MOST_INSTANTS - 1)));
  return [...spans.values()].flatMap((span) => span.slice(-1));
}
