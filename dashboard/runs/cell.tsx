import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Grid } from '../../server/runs/schema.js';
import { whole } from '../../system/figures.js';
import { count, percent, translatorOf } from '../../system/text.js';
import { Badge } from '../parts/badge.js';
import { FractionsBar } from '../parts/fractions.js';
import { url } from '../url.js';
import { useShowOnly } from './filters.js';
import { Mark, standingOf } from './mark.js';

type Props = { corpus: string; cell: Grid['rows'][number]['cells'][number] | undefined };

/** The keyboard stops once in a cell: at its only mark, or else at the button that lists its attempts. */
export function Cell({ corpus, cell }: Props): ReactNode {
  const showOnly = useShowOnly();
  if (!cell) return <td className="muted">–</td>;
  const { agent, model, attempts, marks, progress, predicted, stalled, errors } = cell;
  const isPredicting = agent === 'predict-output';
  const share = isPredicting ? predicted : (progress?.passing ?? null);
  return (
    <td className={stalled + errors > 0 ? 'troubled' : undefined}>
      <div className="cell-progress">
        {!isPredicting && <FractionsBar progress={progress} />}
        <span>
          {share === null ? '–' : percent(share)} <small>{isPredicting ? 'of outputs predicted' : 'passing'}</small>
        </span>
      </div>
      <div className="cell-marks">
        {marks.map((mark) => {
          const label = `${mark.id}: ${standingOf(mark)}`;
          const tabIndex = attempts > 1 ? -1 : undefined;
          return (
            <Link key={mark.id} href={url`/attempts/${mark.id}`} title={label} aria-label={label} tabIndex={tabIndex}>
              <Mark standing={standingOf(mark)} />
            </Link>
          );
        })}
        {attempts > 1 && (
          <button
            type="button"
            title={`List the ${count(attempts, 'attempt')} of ${translatorOf(cell)} on ${corpus}`}
            onClick={() => showOnly({ corpus, agent, model: model ?? '' })}
          >
            {attempts > marks.length ? `all ${whole(attempts)}` : 'list'}
          </button>
        )}
        {stalled > 0 && <Badge tone="warn">{whole(stalled)} stalled</Badge>}
        {errors > 0 && <Badge tone="warn">{count(errors, 'error')}</Badge>}
      </div>
    </td>
  );
}
