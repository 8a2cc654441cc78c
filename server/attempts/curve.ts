import { eventsIn } from '../../store/pages.js';
import type { Store } from '../../store/schema.js';
import { PLANNED, type Summary, summarize } from '../../store/summary.js';
import { keepLatest } from '../../system/keep-latest.js';
import type { Curve } from './schema.js';

type Fold = Curve & { after: number; summary: Summary };

const NOTHING_READ: Fold = { points: [], after: -1, summary: PLANNED };

/** The grades, and all that decides what was spent. */
const TYPES = ['assignment', 'turn', 'tool-result', 'worked', 'grade'] as const;

const MOST_REMEMBERED = 200;

/** A log only grows, so an attempt's is read once, and after that only what is new. */
export function curveReader(store: Store): (attempt: string) => Promise<Curve> {
  const folds = new Map<string, Promise<Fold>>();
  return async (attempt) => {
    const earlier = folds.get(attempt)?.catch(() => NOTHING_READ) ?? Promise.resolve(NOTHING_READ);
    const fold = earlier.then((soFar) => readOn(store, attempt, soFar));
    keepLatest(folds, attempt, fold, MOST_REMEMBERED);
    return { points: (await fold).points };
  };
}

async function readOn(store: Store, attempt: string, soFar: Fold): Promise<Fold> {
  let { after, summary } = soFar;
  const points = [...soFar.points];
  for await (const event of eventsIn(store, attempt, { after, types: TYPES })) {
    [after, summary] = [event.sequence, summarize(summary, event)];
    if (event.type !== 'grade') continue;
    const { turns, tokens, seconds } = summary;
    const { sequence, grade, provisional } = event;
    points.push({ sequence, turns, tokens, seconds, progress: grade.progress, provisional });
  }
  return { points, after, summary };
}
