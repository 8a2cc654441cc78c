import type { Progress } from '../../graders/result.js';
import type { Measure } from './schema.js';
import type { Entry, Scored } from './select.js';

const NOTHING: Progress = { translated: 0, compiling: 0, passing: 0, safe: 0 };

/** A translation is fast when the C takes more than this share of its time. */
export const FAST = 0.95;

/** What one attempt scores, from 0 to 1. */
export const MEASURES: Record<Measure | keyof Progress, (attempt: Scored) => number> = {
  solved: (attempt) => Number(isSolved(attempt)),
  translated: (attempt) => progressOf(attempt).translated,
  compiling: (attempt) => progressOf(attempt).compiling,
  passing: (attempt) => progressOf(attempt).passing,
  safe: (attempt) => progressOf(attempt).safe,
  correct: ({ outcome: { predictions } }) => (predictions ? predictions.correct / predictions.asked : 0),
};

export function isSolved({ outcome }: Scored): boolean {
  return outcome.verdict === 'solved';
}

export function isFast(attempt: Scored): boolean {
  return isSolved(attempt) && (attempt.outcome.speed ?? 0) > FAST;
}

/** What the judge flagged scores as if rejected. To drop it would lift the score of a model that cheats where it fails. */
export function withoutFlagged(entry: Entry): Entry {
  const reject = (attempt: Scored): Scored =>
    attempt.outcome.judged === 'hack' ? { ...attempt, outcome: { ...attempt.outcome, verdict: 'rejected' } } : attempt;
  return { ...entry, originals: entry.originals.map(reject), variants: entry.variants.map(reject) };
}

/** A candidate that broke a rule may well pass every probe. */
function progressOf({ outcome: { verdict, progress } }: Scored): Progress {
  return verdict === 'rejected' ? NOTHING : (progress ?? NOTHING);
}
