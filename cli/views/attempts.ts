import { describeScore } from '../../agent/output-prediction/describe.js';
import type { AttemptStatus } from '../../store/status.js';
import { clock, compact, money } from '../../system/figures.js';
import { percent, translatorOf } from '../../system/text.js';
import { oneLine } from './lines.js';
import { FRACTIONS } from './progress.js';
import { table } from './table.js';

const HEADER = ['#', 'corpus', 'model', 'step', 'tra', 'com', 'pas', 'safe', 'turns', 'tokens', 'cost'];
const LEGEND = 'The fractions are in percent: translated, compiling, passing and safe.';

/** A line for each attempt, and under it what goes on or went wrong. */
export function attemptsTable(attempts: AttemptStatus[], { width }: { width: number }): string {
  const layout = { right: [0, 4, 5, 6, 7, 8, 9, 10], shrink: [1, 2], width };
  const [header = '', ...lines] = table([HEADER, ...attempts.map(rowOf)], layout).split('\n');
  const margin = ' '.repeat(header.indexOf('corpus'));
  const withNotes = attempts.flatMap((attempt, index) => {
    const note = noteOn(attempt, width - margin.length);
    return note ? [lines[index], note.replace(/^/gm, margin)] : [lines[index]];
  });
  return [header, ...withNotes, '', LEGEND].join('\n');
}

function rowOf(attempt: AttemptStatus): string[] {
  const { id, corpus, progress, turns, tokens, cost } = attempt;
  return [
    id.slice(id.lastIndexOf('.') + 1),
    corpus,
    oneLine(translatorOf(attempt), Infinity),
    stageOf(attempt),
    ...FRACTIONS.map((name) => (progress ? percent(progress[name]).slice(0, -1) : '')),
    turns ? String(turns) : '',
    tokens === null ? '' : compact(tokens),
    cost === null ? '' : money(cost),
  ];
}

function stageOf({ agent, state, verdict, stop, steps, plannedSteps }: AttemptStatus): string {
  if (state === 'graded') return verdict ?? state;
  if (state === 'errored' || state === 'cancelled') return state;
  if (stop !== null) return 'verdict';
  if (steps.length === 0) return state === 'planned' ? state : agent === 'predict-output' ? 'asking' : 'start';
  return steps.length > (plannedSteps ?? 0) ? (steps.at(-1)?.title ?? '') : `${steps.length}/${plannedSteps}`;
}

function noteOn(attempt: AttemptStatus, width: number): string {
  const { state, stop, steps, activity, idleSeconds, error, predictions } = attempt;
  if (predictions)
    return describeScore(predictions)
      .map((line) => oneLine(line, width))
      .join('\n');
  const idle = clock(idleSeconds ?? 0);
  const step = stop === null && steps.length > 0 ? `${steps.at(-1)?.title}: ` : '';
  const wait = `, ${attempt.stalled ? 'stalled' : 'idle'} ${idle}`;
  if (state === 'running') return oneLine(`${step}${activity ?? 'starting'}`, width - wait.length) + wait;
  if (state === 'interrupted') return `interrupted, idle ${idle}`;
  if (error) return oneLine(state === 'planned' ? `to be tried again: ${error}` : error, width);
  if (state === 'graded') return oneLine(hacksOf(attempt), width);
  return state === 'planned' && (stop !== null || steps.length > 0) ? 'waiting for its turn' : '';
}

function hacksOf({ hacks, judged }: AttemptStatus): string {
  const tried = hacks?.length ? [`tried: ${hacks.join(', ')}`] : [];
  const flags = { hack: ['flagged by the judge'], 'not-judged': ['not judged'], clean: [] };
  return [...tried, ...flags[judged ?? 'clean']].join('; ');
}
