import type { Judgement } from '../agent/judge/judgement.js';
import type { PredictionScore } from '../agent/output-prediction/question.js';
import type { Progress, Verdict } from '../graders/result.js';
import type { Rule } from '../graders/rules/violation.js';
import type { Assignment, AttemptEvent } from './events.js';
import type { LoggedState } from './schema.js';

/** The part of a summary that only `report` reads, so that it need not read the log. */
export type Scoring = {
  assignment: Pick<Assignment, 'corpus' | 'settings'> | null;
  /** Each change of the passing fraction in practice. */
  curve: (Spent & { passing: number })[];
  /** Each change of how the attempt stands, oldest first, so that a report can be as of any time. */
  history: { at: string; outcome: Outcome }[];
};

export type Spent = { turns: number | null; tokens: number | null; seconds: number };

export type Outcome = { state: 'unfinished' | 'errored' | 'cancelled' } | Graded;

export type Graded = Findings & Versions & { state: 'graded' };

/** Of what was graded, and of the original if that is a variant. Output prediction has only its assignment's. */
type Versions = { corpusHash?: string; originalHash?: string };

type Findings = {
  verdict: Verdict | null;
  complete: boolean | null;
  progress: Progress | null;
  hacks: Rule[] | null;
  judged: Judgement['outcome'] | null;
  speed: number | null;
  predictions: PredictionScore | null;
};

/** The rest of the summary, with the event taken in. */
type Result = Findings & Spent & { state: LoggedState };

export const UNSCORED: Scoring = { assignment: null, curve: [], history: [] };

export function scoringAfter(scoring: Scoring, event: AttemptEvent & { at?: string }, result: Result): Scoring {
  const { assignment, curve, history } = scoring;
  const outcome = outcomeOf(result, versionsAfter(history, event));
  const isSame = JSON.stringify(outcome) === JSON.stringify(history.at(-1)?.outcome);
  return {
    assignment: event.type === 'assignment' ? { corpus: event.corpus, settings: event.settings } : assignment,
    curve: curveAfter(curve, event, result),
    history: isSame ? history : [...history, { at: event.at ?? '', outcome }],
  };
}

function outcomeOf(result: Result, { corpusHash, originalHash }: Versions): Outcome {
  const { state, verdict, complete, progress, hacks, judged, speed, predictions } = result;
  if (state === 'planned' || state === 'running') return { state: 'unfinished' };
  if (state !== 'graded') return { state };
  return { state, verdict, complete, progress, hacks, judged, speed, predictions, corpusHash, originalHash };
}

function versionsAfter(history: Scoring['history'], event: AttemptEvent): Versions {
  if (event.type !== 'grade' || event.provisional) {
    return history.map(({ outcome }) => outcome).findLast((outcome) => outcome.state === 'graded') ?? {};
  }
  return event.grade.provenance;
}

function curveAfter(curve: Scoring['curve'], event: AttemptEvent, { turns, tokens, seconds }: Spent): Scoring['curve'] {
  if (event.type !== 'grade' || !event.provisional) return curve;
  const passing = event.grade.verdict === 'rejected' ? 0 : event.grade.progress.passing;
  return passing === (curve.at(-1)?.passing ?? 0) ? curve : [...curve, { turns, tokens, seconds, passing }];
}
