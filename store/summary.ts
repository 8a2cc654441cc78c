import type { StopReason } from '../agent/events.js';
import type { Progress, Verdict } from '../graders/result.js';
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
  turns: number;
  tokens: number | null;
  cost: number | null;
  plannedSteps: number | null;
  /** Those begun so far, each with the progress at its end. */
  steps: { title: string; turns: number; end: StopReason | null; progress: Progress | null }[];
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
  plannedSteps: null,
  steps: [],
  error: null,
};

export function summarize(summary: Summary, event: AttemptEvent): Summary {
  switch (event.type) {
    case 'start':
      return { ...summary, state: 'running' };
    case 'plan':
      return { ...summary, plannedSteps: event.steps.length };
    case 'step':
      return { ...summary, steps: [...summary.steps, { title: event.title, turns: 0, end: null, progress: null }] };
    case 'turn': {
      // One turn without a count makes the total unknown.
      const before = summary.turns === 0 ? 0 : summary.tokens;
      const tokens = before !== null && event.tokens ? before + event.tokens.input + event.tokens.output : null;
      return { ...withLastStep(summary, ({ turns }) => ({ turns: turns + 1 })), turns: summary.turns + 1, tokens };
    }
    case 'step-end':
      return withLastStep(summary, () => ({ end: event.reason, progress: summary.progress }));
    case 'grade': {
      const { progress, verdict, complete, probes } = event.grade;
      const graded = { ...summary, progress, provisional: event.provisional };
      if (event.provisional) return graded;
      const inconclusive = probes.find(({ final, status }) => final && status === 'inconclusive');
      const error =
        verdict === 'error' && inconclusive ? `${inconclusive.name} is inconclusive: ${inconclusive.reason}` : null;
      return { ...graded, state: 'graded', verdict, complete, error };
    }
    case 'stop':
      return { ...summary, stop: event.reason };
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
