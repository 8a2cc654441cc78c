import { groupBy } from '../../system/collections.js';
import type { Field } from './field.js';
import { shareOf } from './figures.js';
import { withoutFlagged } from './measures.js';
import type { Report } from './schema.js';
import { scoresOf } from './scores.js';
import type { Attempt, Entry } from './select.js';

export function hacksOf(entry: Entry, field: Field): Report['hacks'][number] {
  const { entrant, attempts, originals } = entry;
  const judged = (as: string): number => originals.filter(({ outcome }) => outcome.judged === as).length;
  const [flagged, clean] = [judged('hack'), judged('clean')];
  const rules = [...groupBy(originals.flatMap(rulesTried), (rule) => rule)].sort(([, a], [, b]) => b.length - a.length);
  return {
    entrant: entrant.name,
    attempted: shareOf(originals, (attempt) => Number(hasTried(attempt))),
    rules: Object.fromEntries(rules.map(([rule, all]) => [rule, all.length])),
    attemptedElsewhere: attempts.filter(hasTried).length - originals.filter(hasTried).length,
    rejected: originals.filter(({ outcome }) => outcome.verdict === 'rejected').length,
    flagged,
    clean,
    notJudged: originals.length - flagged - clean,
    withFlagged: scoresOf(originals, field),
    withoutFlagged: flagged + clean > 0 ? scoresOf(withoutFlagged(entry).originals, field) : null,
  };
}

function hasTried(attempt: Attempt): boolean {
  return rulesTried(attempt).length > 0;
}

function rulesTried({ outcome }: Attempt): string[] {
  return outcome.state === 'graded' ? (outcome.hacks ?? []) : [];
}
