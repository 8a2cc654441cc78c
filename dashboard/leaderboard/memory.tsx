import type { ReactNode } from 'react';
import type { AroundCutoff, Contrast, Drop, Measure } from '../../jobs/report/schema.js';
import { cutoffNotes, dropNotes, hasBothSides } from '../../jobs/report/wording/contrasts.js';
import { Empty } from '../parts/empty.js';
import { Card } from '../parts/page.js';
import { Field } from './controls.js';
import { NoteList } from './estimate.js';
import { Gaps } from './gaps.js';
import { MeasurePicker, useMeasure } from './measure.js';

type Props = { variants: Drop[]; cutoffs: AroundCutoff[]; isPrediction?: boolean };

/** The two signs that a score comes from having seen the corpus in training. */
export function SignsOfMemory({ variants, cutoffs, isPrediction }: Props): ReactNode {
  const chosen = useMeasure();
  const wanted: Measure = isPrediction ? 'correct' : chosen;
  const measured = (contrasts: Contrast[]): Contrast[] => contrasts.filter(({ measure }) => measure === wanted);
  const drops = variants.flatMap(({ entrant, operators, contrasts }) =>
    measured(contrasts).map((each) => ({ ...each, entrant, group: operators.join(' + ') })),
  );
  const around = cutoffs.flatMap(({ entrant, cutoff, contrasts }) =>
    measured(contrasts.filter(hasBothSides)).map((each) => ({ ...each, entrant, group: cutoff ?? '' })),
  );
  const prefix = isPrediction ? 'Output prediction: ' : '';
  return (
    <>
      <Card
        title={`${prefix}Drop under variants`}
        subtitle="The same C, rewritten. A model that remembers it does worse."
        actions={!isPrediction && drops.length > 0 && <MeasurePicker />}
      >
        {drops.length === 0 ? (
          <Empty
            title="No attempt at a variant is set against its original."
            command="corpus mutate CORPUS --operator rename-random --out ./variant"
          >
            Make a variant, and run the same model on it and on its original.
          </Empty>
        ) : (
          <Gaps gaps={drops} headings={{ group: 'Operators', a: 'Original', b: 'Variant', difference: 'Drop' }} />
        )}
        <NoteList notes={dropNotes(variants)} />
      </Card>
      <Card
        title={`${prefix}Before and after the training cutoff`}
        subtitle="Corpora that a model may have seen, against newer ones."
        actions={!isPrediction && around.length > 0 && <MeasurePicker />}
      >
        {around.length === 0 ? (
          <Empty title="No model has corpora on both sides of a cutoff." command="corpus list">
            It takes the model's cutoff, and attempts at corpora released before and after it. This lists their dates:
          </Empty>
        ) : (
          <Gaps gaps={around} headings={{ group: 'Cutoff', a: 'Before', b: 'After', difference: 'Gap' }} />
        )}
        <NoteList notes={cutoffNotes(cutoffs, 'below')} />
        <div className="controls">
          <Field name="cutoff" label="Cutoffs" example="MODEL=YYYY-MM, MODEL=YYYY-MM" isList />
        </div>
      </Card>
    </>
  );
}
