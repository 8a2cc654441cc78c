import type { ReactNode } from 'react';
import type { CorpusDetail } from '../../jobs/corpora/schema.js';
import { count } from '../../system/text.js';
import { Empty } from '../parts/empty.js';
import { Card } from '../parts/page.js';
import { argumentFor, Source } from './source.js';

type Step = NonNullable<CorpusDetail['steps']>['steps'][number];

export function Steps({ corpus }: { corpus: CorpusDetail }): ReactNode {
  const { steps } = corpus;
  return (
    <Card
      title="Steps"
      subtitle="The order of translation: each calls only what came before."
      actions={steps && <Source of={steps} />}
    >
      {steps ? (
        <ol className="corpus-steps">
          {steps.steps.map((step) => (
            <li key={step.title}>
              <Contents step={step} />
            </li>
          ))}
        </ol>
      ) : (
        <Empty title="Its steps are not known yet." command={`corpus check ${argumentFor(corpus)}`} />
      )}
    </Card>
  );
}

function Contents({ step: { title, functions, probes } }: { step: Step }): ReactNode {
  if (!functions?.length) return <b>{title}</b>;
  return (
    <details>
      <summary>
        <b>{title}</b>
        <span className="muted">
          {' · '}
          {count(functions.length, 'function')}
          {probes?.length ? ` · probes: ${probes.join(', ')}` : ''}
        </span>
      </summary>
      <code>{functions.join(', ')}</code>
    </details>
  );
}
