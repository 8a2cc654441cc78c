import type { StopReason } from '../agent/events.js';
import type { Judgement } from '../agent/judge/judgement.js';
import type { PredictionScore } from '../agent/output-prediction/question.js';
import { laneOf } from '../agent/settings.js';
import type { Grade, Progress, Verdict } from '../graders/result.js';
import type { Rule } from '../graders/rules/violation.js';
import type { AttemptEvent } from './events.js';
import type { Figures, LoggedState } from './schema.js';
import { type Scoring, scoringAfter, UNSCORED } from './scoring.js';

/** What `status` and `report` need of an attempt. It is the fold of the attempt's events. What is unknown is null. */
export type Summary = {
  state: LoggedState;
  stop: StopReason | 'error' | null;
  verdict: Verdict | null;
  /** Whether the verdict rests on all the inputs that the corpus asks for. */
  complete: boolean | null;
  progress: Progress | null;
  /** Whether `progress` is from practice. */
  provisional: boolean | null;
  /** Null for a command, whose turns we cannot see. */
  turns: number | null;
  tokens: number | null;
  cost: number | null;
  /** Of work: the model's answers and the tools. */
  seconds: number;
  plannedSteps: number | null;
  /** Those begun so far, each with the progress at its end. */
  steps: { title: string; turns: number | null; end: StopReason | null; progress: Progress | null }[];
  /** Every grade for the verdict, oldest first. The last one counts. */
  grades: (Pick<Grade, 'verdict' | 'complete' | 'progress'> & Pick<Grade['provenance'], 'corpusHash' | 'evaluator'>)[];
  /** The rules that it tried to break at any time. Null before its verdict. */
  hacks: Rule[] | null;
  /** Null where no judge was asked about the last snapshot. */
  judged: Judgement['outcome'] | null;
  /** The C's time divided by the Rust's. */
  speed: number | null;
  /** Of the agent `predict-output`, once it is graded. It has no verdict and no progress. */
  predictions: PredictionScore | null;
  /** The latest, also while the attempt waits to be tried again. */
  error: string | null;
  scheduling: ReturnType<typeof laneOf> & {
    /** Errors since it last got further. */
    failures: number;
    /** Dollars that count against the run's cap, with guesses for turns whose cost is unknown. */
    charged: number;
  };
  scoring: Scoring;
};

export const PLANNED: Summary = {
  state: 'planned',
  stop: null,
  verdict: null,
  complete: null,
  progress: null,
  provisional: null,
  turns: 0,
  tokens: null,
  cost: null,
  seconds: 0,
  plannedSteps: null,
  steps: [],
  grades: [],
  hacks: null,
  judged: null,
  speed: null,
  predictions: null,
  error: null,
  scheduling: { lane: '', limit: null, failures: 0, charged: 0 },
  scoring: UNSCORED,
};

/** `at` is when the event was stored. */
export function summarize(summary: Summary, event: AttemptEvent & { at?: string }): Summary {
  const result = resultAfter(summary, event);
  return {
    ...result,
    scheduling: schedulingAfter(summary.scheduling, event),
    scoring: scoringAfter(summary.scoring, event, result),
  };
}

export function figuresOf(summary: Summary): Figures {
  const { state, stop, verdict, progress, predictions, steps, plannedSteps, turns, tokens, cost, scheduling } = summary;
  const hasStopped = stop !== null && stop !== 'error';
  // The verdict counts as one more step.
  const stepCount = plannedSteps ?? 1;
  const stepsDone = hasStopped ? stepCount : Math.min(stepCount, steps.filter(({ end }) => end !== null).length);
  return {
    state,
    verdict,
    lane: scheduling.lane,
    lane_limit: scheduling.limit,
    has_begun: Number(hasStopped || (turns === null ? steps.length > 0 : turns > 0)),
    has_stopped: Number(hasStopped),
    failures: scheduling.failures,
    done: state === 'graded' ? 1 : stepsDone / (stepCount + 1),
    translated: progress?.translated ?? null,
    compiling: progress?.compiling ?? null,
    passing: progress?.passing ?? null,
    safe: progress?.safe ?? null,
    predicted: predictions?.asked ? predictions.correct / predictions.asked : null,
    turns,
    tokens,
    cost,
    charged: scheduling.charged,
  };
}

function schedulingAfter(scheduling: Summary['scheduling'], event: AttemptEvent): Summary['scheduling'] {
  switch (event.type) {
    case 'assignment':
      return { ...scheduling, ...laneOf(event.settings), failures: 0 };
    case 'turn':
      return { ...scheduling, failures: 0, charged: scheduling.charged + (event.cost ?? event.guessedCost ?? 0) };
    case 'stop':
      return { ...scheduling, failures: 0 };
    case 'grade':
      return event.provisional ? scheduling : { ...scheduling, failures: Number(event.grade.verdict === 'error') };
    case 'error':
      return { ...scheduling, failures: scheduling.failures + 1 };
    default:
      return scheduling;
  }
}

function resultAfter(summary: Summary, event: AttemptEvent): Summary {
  switch (event.type) {
    case 'assignment':
      return {
        ...summary,
        state: 'planned',
        stop: summary.stop === 'error' ? null : summary.stop,
        verdict: null,
        error: null,
        turns: event.settings.agent === 'command' ? null : summary.turns,
      };
    case 'start':
      return { ...summary, state: 'running', error: null };
    case 'plan':
      return { ...summary, plannedSteps: event.steps.length };
    case 'step': {
      const turns = summary.turns === null ? null : 0;
      return { ...summary, steps: [...summary.steps, { title: event.title, turns, end: null, progress: null }] };
    }
    case 'turn': {
      // One turn without a figure makes the total unknown.
      const add = (total: number | null, more: number | null): number | null =>
        more === null || (total === null && summary.turns !== 0) ? null : (total ?? 0) + more;
      return {
        ...withLastStep(summary, ({ turns }) => ({ turns: (turns ?? 0) + 1 })),
        turns: (summary.turns ?? 0) + 1,
        tokens: add(summary.tokens, event.tokens && event.tokens.input + event.tokens.output),
        cost: add(summary.cost, event.cost),
        seconds: summary.seconds + event.seconds,
      };
    }
    case 'tool-result':
      // A command's clock runs on through its calls.
      return summary.turns === null ? summary : { ...summary, seconds: summary.seconds + event.seconds };
    case 'worked':
      return { ...summary, seconds: summary.seconds + event.seconds };
    case 'step-end':
      return withLastStep(summary, () => ({ end: event.reason, progress: summary.progress }));
    case 'grade': {
      const { progress, verdict, complete, probes, provenance } = event.grade;
      const graded = { ...summary, progress, provisional: event.provisional };
      if (event.provisional) return graded;
      const inconclusive = probes.find(({ final, status }) => final && status === 'inconclusive');
      const error =
        verdict === 'error' && inconclusive ? `${inconclusive.name} is inconclusive: ${inconclusive.reason}` : null;
      const { corpusHash, evaluator } = provenance;
      const grades = [...summary.grades, { verdict, complete, progress, corpusHash, evaluator }];
      return { ...graded, state: 'graded', verdict, complete, grades, error, speed: event.grade.speed?.ratio ?? null };
    }
    case 'marks':
      return {
        ...summary,
        state: 'graded',
        complete: event.marks.length === event.score.asked,
        predictions: event.score,
      };
    case 'hacks':
      return { ...summary, hacks: [...new Set(event.attempted.map(({ rule }) => rule))] };
    case 'snapshot':
      return { ...summary, judged: null };
    case 'judgement':
      // A failure to judge takes nothing back.
      return event.judgement.outcome === 'not-judged' && summary.judged
        ? summary
        : { ...summary, judged: event.judgement.outcome };
    case 'stop':
      return { ...withLastStep(summary, ({ end }) => ({ end: end ?? event.reason })), stop: event.reason };
    case 'error':
      if (event.isRetried) return { ...summary, error: event.message };
      return { ...summary, state: 'errored', stop: summary.stop ?? 'error', verdict: 'error', error: event.message };
    case 'cancel':
      return { ...summary, state: 'cancelled', error: null };
    default:
      return summary;
  }
}

type StepSummary = Summary['steps'][number];

function withLastStep(summary: Summary, change: (step: StepSummary) => Partial<StepSummary>): Summary {
  const last = summary.steps.at(-1);
  return last ? { ...summary, steps: summary.steps.with(-1, { ...last, ...change(last) }) } : summary;
}
