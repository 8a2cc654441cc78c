import type { ReactNode } from 'react';
import type { CorpusDetail } from '../../jobs/corpora/schema.js';
import { linesOf } from '../../system/text.js';
import { Badge } from '../parts/badge.js';
import { Code } from '../parts/code.js';
import { Empty } from '../parts/empty.js';
import { Card } from '../parts/page.js';
import { Caught } from './meter.js';
import { argumentFor, Source } from './source.js';

type Survivor = NonNullable<CorpusDetail['survivors']>[number];

export function Audit({ corpus }: { corpus: CorpusDetail }): ReactNode {
  const { audit, survivors } = corpus;
  const command = `corpus audit ${argumentFor(corpus)}`;
  return (
    <Card
      title="Audit"
      subtitle="How many faults planted in the C the final probes catch."
      actions={audit && <Source of={audit} />}
    >
      {!audit && <Empty title="It is not audited yet." command={command} />}
      {audit?.tried === 0 && <p>There was no fault to plant, so it has no score.</p>}
      {audit && audit.tried > 0 && (
        <>
          <dl className="corpus-figures">
            <dt>Faults caught</dt>
            <dd>
              <Caught {...audit} />
            </dd>
            <dt>Without equivalents</dt>
            <dd>
              <Caught caught={audit.caught} tried={audit.tried - audit.equivalent} />
            </dd>
          </dl>
          <p className="notes">
            An equivalent is a fault that the corpus lists as changing nothing that a caller can see.
            {!survivors && audit.caught < audit.tried && (
              <>
                {' '}
                For the faults that survive, run <code>translate-eval {command}</code>
              </>
            )}
          </p>
        </>
      )}
      {survivors?.map((survivor) => (
        <Survived key={survivor.id} survivor={survivor} />
      ))}
    </Card>
  );
}

function Survived({
  survivor: { id, file, line, function: name, diff, equivalent },
}: {
  survivor: Survivor;
}): ReactNode {
  const hunk = linesOf(diff.slice(diff.indexOf('\n@@') + 1)).slice(1);
  const isChanged = (text: string): boolean => /^[-+]/.test(text);
  const marked = { from: hunk.findIndex(isChanged) + 1, to: hunk.findLastIndex(isChanged) + 1 };
  return (
    <details className="survivor">
      <summary>
        <code>
          {file}:{line} {name}
        </code>{' '}
        {equivalent === null ? <Badge tone="warn">survived</Badge> : <Badge>equivalent</Badge>}
      </summary>
      <Code text={hunk.join('\n')} language="c" marked={marked} />
      <p className="notes">
        Fault <code>{id}</code>. {equivalent}
      </p>
    </details>
  );
}
