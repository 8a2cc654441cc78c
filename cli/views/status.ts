import { adviceOn } from '../../jobs/advice.js';
import type { Totals } from '../../store/overview.js';
import { STATES } from '../../store/schema.js';
import type { RunStatus } from '../../store/status.js';
import { sum } from '../../system/collections.js';
import { compact, money, roughly, whole } from '../../system/figures.js';
import { count, paragraphs, percent, translatorOf } from '../../system/text.js';
import { attemptView } from './attempt.js';
import { attemptsTable } from './attempts.js';
import { flow, wrap } from './lines.js';
import { table } from './table.js';

export type View = { width: number; showErrors: boolean; isFiltered: boolean; isShared: boolean };

const MOST_WORKERS_LISTED = 12;

/** One attempt alone is shown step by step, and several as a line or two each. */
export function statusView(status: RunStatus, view: View): string {
  const { attempts, translators } = status;
  const [only, ...others] = attempts;
  const isAlone = only && others.length === 0;
  const total = sum(Object.values(status.counts));
  return paragraphs(
    headline(status, total, view.width),
    translators.length > 1 && !view.isFiltered && total > translators.length && translatorsTable(status, view.width),
    total > 1 && workersLine(status, view.width),
    isAlone ? attemptView(only, status, view) : only ? attemptsTable(attempts, view) : 'No attempt is in that state.',
    wrap([...unlisted(status, total, view), ...advice(status, view)].join('\n'), view.width),
  );
}

function headline(status: RunStatus, total: number, width: number): string {
  const { run, counts, verdicts, tokens, maxCost, secondsLeft } = status;
  const outcomes = Object.entries(verdicts).map(([verdict, amount]) => `${whole(amount)} ${verdict}`);
  const isShown = (state: (typeof STATES)[number]): boolean =>
    counts[state] > 0 || (total > 1 && state !== 'interrupted' && state !== 'cancelled');
  const states = STATES.filter(isShown).map((state) => {
    const detail = state === 'graded' && outcomes.length > 0 ? ` (${outcomes.join(', ')})` : '';
    return `${whole(counts[state])} ${state}${detail}`;
  });
  const figures = [
    `run ${run}`,
    count(total, 'attempt'),
    tokens !== null && `${compact(tokens)} tokens`,
    [costOf(status), maxCost !== null && `cap ${money(maxCost)}`].filter(Boolean).join(', '),
    secondsLeft !== null && `about ${roughly(secondsLeft)} left`,
  ];
  return `${flow(figures.filter((figure) => typeof figure === 'string').filter(Boolean), '   ', width)}\n${flow(states, ' · ', width)}`;
}

/** With a `+` where the cost of some attempts is unknown. */
function costOf({ cost, unpriced }: Totals): string {
  return cost === null ? '' : `${money(cost)}${unpriced > 0 ? '+' : ''}`;
}

function translatorsTable({ translators }: RunStatus, width: number): string {
  const rows = translators.map((each) => {
    const { counts, verdicts, passing } = each;
    const figures = [
      counts.planned + counts.interrupted,
      counts.running,
      counts.graded,
      counts.errored,
      each.agent === 'predict-output' ? '' : (verdicts.solved ?? 0),
    ];
    return [translatorOf(each), ...figures.map(String), passing === null ? '' : percent(passing), costOf(each)];
  });
  const header = ['model', 'to do', 'running', 'graded', 'errored', 'solved', 'passing', 'cost'];
  return table([header, ...rows], { right: [1, 2, 3, 4, 5, 6, 7], shrink: [0], width });
}

function workersLine({ workers }: RunStatus, width: number): string {
  if (workers.length === 0) return '';
  const listed = workers.slice(0, MOST_WORKERS_LISTED).map(({ name, attempts, silentSeconds }) => {
    return `${name} has ${attempts}${silentSeconds > 5 ? `, silent for ${silentSeconds} s` : ''}`;
  });
  const [first, ...rest] = workers.length > listed.length ? [...listed, '…'] : listed;
  return flow([`${count(workers.length, 'worker')}: ${first}`, ...rest], ' · ', width);
}

function unlisted({ attempts }: RunStatus, total: number, { isFiltered }: View): string[] {
  if (attempts.length <= 1) return [];
  const shown = attempts.length < total ? `${attempts.length} of ${whole(total)} are shown. ` : '';
  return [`${shown}See more with ${shown ? `--all${isFiltered ? '' : ', --state STATE'} or ` : ''}--attempt NUMBER.`];
}

function advice(status: RunStatus, { isShared }: View): string[] {
  return adviceOn(status, isShared).map(({ text, command }) => (command ? `${text} ${command}` : text));
}
