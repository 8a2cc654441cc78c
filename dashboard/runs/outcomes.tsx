import type { ReactNode } from 'react';
import type { Run } from '../../server/runs/schema.js';
import { sum } from '../../system/collections.js';
import { whole } from '../../system/figures.js';
import { classOf, Mark, type Standing } from './mark.js';

type Props = { totals: Pick<Run, 'counts' | 'verdicts' | 'stalled'> };

const MEANINGS: Partial<Record<Standing, string>> = {
  unsafe: 'It passes, and has unsafe code',
  rejected: 'It broke a rule of the task',
  graded: 'Its predictions of outputs are marked',
  errored: 'The evaluator or the endpoint failed. Never counted against the model',
  interrupted: 'Its process is gone',
  stalled: 'Its process is alive, and has had no news for ten minutes',
};

export function OutcomesBar({ totals }: Props): ReactNode {
  const shares = sharesOf(totals);
  const label = shares.map(([standing, amount]) => `${whole(amount)} ${standing}`).join(', ');
  return (
    <span className="outcomes" role="img" aria-label={label || 'no attempts'} title={label}>
      {shares.map(([standing, amount]) => (
        <span key={standing} className={classOf(standing)} style={{ flexGrow: amount }} />
      ))}
    </span>
  );
}

/** It is the key to the marks in the grid, too. */
export function OutcomesLegend({ totals }: Props): ReactNode {
  return (
    <ul className="outcomes-legend">
      {sharesOf(totals).map(([standing, amount]) => (
        <li key={standing} title={MEANINGS[standing]}>
          <Mark standing={standing} /> <strong>{whole(amount)}</strong> {standing}
        </li>
      ))}
    </ul>
  );
}

function sharesOf({ counts, verdicts, stalled }: Props['totals']): [Standing, number][] {
  const { solved = 0, unsafe = 0, unsolved = 0, rejected = 0, error = 0 } = verdicts;
  const silent = stalled - counts.interrupted;
  const shares: Partial<Record<Standing, number>> = {
    ...{ solved, unsafe, unsolved, rejected },
    graded: counts.graded - sum(Object.values(verdicts)),
    errored: counts.errored + error,
    interrupted: counts.interrupted,
    stalled: silent,
    running: counts.running - silent,
    planned: counts.planned,
    cancelled: counts.cancelled,
  };
  return (Object.entries(shares) as [Standing, number][]).filter(([, amount]) => amount > 0);
}
