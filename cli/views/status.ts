import type { AttemptStatus, RunStatus } from '../../store/status.js';
import { groupBy, sum } from '../../system/collections.js';
import { count, indent } from '../../system/text.js';
import { clock, compact } from './figures.js';
import { FRACTIONS, progressCells } from './progress.js';
import { table } from './table.js';

/** A run with one attempt shows each of its steps. One with more shows where each attempt stands. */
export function statusView({ run, attempts }: RunStatus, { showErrors = true } = {}): string {
  if (run === null) return 'There is no run yet. Start one with: translate-eval run CORPUS --model NAME';
  const blocks = attempts.map((attempt) => {
    const error = showErrors && attempt.error ? [attempt.error] : [];
    const details = [standing(attempt), ...error, ...progressTable(attempt, attempts.length === 1)];
    return `${attempt.id}  ${attempt.corpus}  ${translator(attempt)}\n${indent(details.join('\n'))}`;
  });
  const canResume = attempts.some(({ state }) => state === 'interrupted' || state === 'errored');
  return [headline(run, attempts), ...blocks, ...(canResume ? [resumeHint(run, attempts)] : [])].join('\n\n');
}

function resumeHint(run: string, attempts: AttemptStatus[]): string {
  const awaitsClient = attempts.some(({ agent, stop }) => agent === 'mcp' && (stop === null || stop === 'error'));
  return awaitsClient
    ? `To grade what exists: translate-eval resume ${run}\nTo go on, have the client start: translate-eval mcp --resume ${run}`
    : `To go on: translate-eval resume ${run}`;
}

function headline(run: string, attempts: AttemptStatus[]): string {
  const outcomes = groupBy(attempts, ({ state, verdict }) => (state === 'graded' ? verdict : state));
  const counts = [...outcomes].map(([outcome, group]) => `${group.length} ${outcome}`).join(' · ');
  const tokens = attempts.flatMap((attempt) => attempt.tokens ?? []);
  const costs = attempts.flatMap((attempt) => attempt.cost ?? []);
  const totals = [
    tokens.length > 0 && `${compact(sum(tokens))} tokens`,
    costs.length > 0 && `$${sum(costs).toFixed(2)}`,
  ];
  return [`run ${run}`, counts, ...totals.filter(Boolean)].join('   ');
}

function translator({ agent, model }: AttemptStatus): string {
  if (agent === 'replay') return "a replay, and no model's result";
  return [model, agent !== 'loop' && `agent ${agent}`].filter(Boolean).join(', ');
}

function standing(attempt: AttemptStatus): string {
  const { state, verdict, complete, stop, turns, activity, idleSeconds } = attempt;
  const after = `after ${turns === null ? clock(attempt.seconds) : count(turns, 'turn')}`;
  switch (state) {
    case 'planned':
      return 'planned';
    case 'running':
      return `running: ${activity ?? 'starting'}${idleSeconds ? `, for ${clock(idleSeconds)}` : ''}`;
    case 'interrupted':
      return `interrupted: its process is gone or frozen, last seen ${clock(idleSeconds ?? 0)} ago`;
    case 'errored':
      return `errored ${after}, which is not counted against the model`;
    case 'graded':
      return `${verdict}${complete ? '' : ' (not complete)'}; the agent stopped ${after}: ${stop}`;
  }
}

function progressTable(attempt: AttemptStatus, withEveryStep: boolean): string[] {
  const { steps, plannedSteps, progress, grades, turns } = attempt;
  const stepRows = steps.map((step, index) => [
    `${index < (plannedSteps ?? 0) ? `${index + 1}/${plannedSteps} ` : ''}${step.title}`,
    String(step.turns ?? ''),
    ...progressCells(step.progress ?? progress),
    step.end === null || step.end === 'finished' ? '' : step.end,
  ]);
  const verdictRows = grades.map((grade, index) => {
    const isLast = index === grades.length - 1;
    return [
      isLast ? 'verdict' : 'earlier verdict',
      String(turns ?? ''),
      ...progressCells(grade.progress),
      isLast ? '' : grade.verdict,
    ];
  });
  const rows = [...stepRows, ...verdictRows].slice(withEveryStep ? 0 : -1);
  return rows.length > 0 ? [table([['step', 'turns', ...FRACTIONS, ''], ...rows], { right: [1] })] : [];
}
