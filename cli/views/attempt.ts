import { describeScore } from '../../agent/output-prediction/describe.js';
import { describeFindings, describeProbe } from '../../graders/describe.js';
import type { Grade } from '../../graders/result.js';
import type { AttemptStatus, Findings } from '../../store/status.js';
import { clock } from '../../system/figures.js';
import { count, indent, translatorOf } from '../../system/text.js';
import { describeHacks, describeMeasures } from './findings.js';
import { flow, wrap } from './lines.js';
import { FRACTIONS, modulesTable, progressCells } from './progress.js';
import { replayHint } from './replay-hint.js';
import { table } from './table.js';

/** One attempt with each of its steps, and with what its latest grade found if that is given. */
export function attemptView(
  attempt: AttemptStatus,
  found: Findings,
  view: { width: number; showErrors: boolean },
): string {
  const { grade } = found;
  const width = view.width - 2;
  const error = view.showErrors && attempt.error ? [attempt.error] : [];
  const details = [wrap([standing(attempt), ...error].join('\n'), width), ...stepsTable(attempt, width)].join('\n');
  const findings = grade
    ? [`From the ${attempt.provisional ? 'latest grade in practice' : 'verdict'}:`, ...gradeView(attempt, grade, width)]
    : [];
  const translator = attempt.agent === 'replay' ? "a replay, and no model's result" : translatorOf(attempt);
  return `${flow([attempt.id, attempt.corpus, translator], '  ', view.width)}\n${indent([details, ...describeHacks(found, attempt.judged), ...findings].join('\n\n'))}`;
}

function standing(attempt: AttemptStatus): string {
  const { state, verdict, complete, stop, turns, activity, idleSeconds, error } = attempt;
  const after = `after ${turns === null ? clock(attempt.seconds) : count(turns, 'turn')}`;
  switch (state) {
    case 'planned':
      return error ? 'to be tried again after this error:' : stop ? 'waiting for its verdict' : 'planned';
    case 'running':
      return `running: ${activity ?? 'starting'}${idleSeconds ? `, for ${clock(idleSeconds)}` : ''}`;
    case 'interrupted':
      return `interrupted: its process is gone or frozen, last seen ${clock(idleSeconds ?? 0)} ago`;
    case 'errored':
      return `errored ${after}, which is not counted against the model`;
    case 'cancelled':
      return `cancelled ${after}`;
    case 'graded':
      if (attempt.predictions) return describeScore(attempt.predictions).join('\n');
      return `${verdict}${complete ? '' : ' (not complete)'}; the agent stopped ${after}: ${stop}`;
  }
}

function stepsTable({ steps, plannedSteps, progress, grades, turns }: AttemptStatus, width: number): string[] {
  const stepRows = steps.map((step, index) => [
    `${index < (plannedSteps ?? 0) ? `${index + 1}/${plannedSteps} ` : ''}${step.title}${step.end === null || step.end === 'finished' ? '' : ` (${step.end})`}`,
    String(step.turns ?? ''),
    ...progressCells(step.progress ?? progress, width),
  ]);
  const verdictRows = grades.map((grade, index) => [
    index === grades.length - 1 ? 'verdict' : `earlier: ${grade.verdict}`,
    String(turns ?? ''),
    ...progressCells(grade.progress, width),
  ]);
  const rows = [...stepRows, ...verdictRows];
  return rows.length > 0 ? [table([['step', 'turns', ...FRACTIONS], ...rows], { right: [1], shrink: [0], width })] : [];
}

function gradeView({ id, corpus }: AttemptStatus, grade: Grade, width: number): string[] {
  const nameWidth = Math.max(...grade.probes.map(({ name }) => name.length));
  const probes = grade.probes.flatMap((probe) => [
    wrap(describeProbe(probe, nameWidth), width),
    ...replayHint([corpus, 'CRATE'], probe),
  ]);
  const run = id.slice(0, id.lastIndexOf('.'));
  return [
    wrap(modulesTable(grade, width), width),
    ...describeFindings(grade, 3),
    probes.join('\n'),
    ...describeMeasures(grade).map((text) => wrap(text, width)),
    `To get the crate: translate-eval export ${run} --attempt ${id.slice(run.length + 1)} --out CRATE`,
  ];
}
