import type { StopReason } from '../agent/events.js';
import type { Grade, Progress, Verdict } from '../graders/result.js';
import type { AttemptEvent } from './events.js';

/** What `status` needs of an attempt. It is the fold of the attempt's events. What is unknown is null. */
export type Summary = {
  state: 'planned' | 'running' | 'graded' | 'errored';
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
  error: string | null;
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
  error: null,
};

export function summarize(summary: Summary, event: AttemptEvent): Summary {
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
      return { ...summary, state: 'running' };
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
      return { ...graded, state: 'graded', verdict, complete, grades, error };
    }
    case 'stop':
      return { ...withLastStep(summary, ({ end }) => ({ end: end ?? event.reason })), stop: event.reason };
    case 'error':
      return { ...summary, state: 'errored', stop: summary.stop ?? 'error', verdict: 'error', error: event.message };
    default:
      return summary;
  }
}

type StepSummary = Summary['steps'][number];

function withLastStep(summary: Summary, change: (step: StepSummary) => Partial<StepSummary>): Summary {
  const last = summary.steps.at(-1);
  return last ? { ...summary, steps: summary.steps.with(-1, { ...last, ...change(last) }) } : summary;
}
