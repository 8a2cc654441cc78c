import './attempts.css';
import { keepPreviousData } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { AttemptList, Run } from '../../server/runs/schema.js';
import { useApi } from '../api.js';
import { Choose } from '../parts/choose.js';
import { Empty } from '../parts/empty.js';
import { Loaded } from '../parts/loaded.js';
import { Card } from '../parts/page.js';
import { Pager, usePage } from '../parts/pager.js';
import { withQuery } from '../url.js';
import { AttemptsTable } from './attempts-table.js';
import { ATTEMPTS_ID, FILTERS, UNFILTERED, useChoice } from './filters.js';

export function Attempts({ run }: { run: Run }): ReactNode {
  const [choice] = useChoice();
  const page = usePage('page', 50);
  const path = withQuery('/api/attempts', { run: run.run, ...choice, ...page.range });
  const query = useApi<AttemptList>(path, { placeholderData: keepPreviousData });
  return (
    <div id={ATTEMPTS_ID} tabIndex={-1} aria-busy={query.isPlaceholderData}>
      <Card title="Attempts" actions={<Filters run={run} />}>
        <Loaded query={query}>
          {({ attempts, total }) => (
            <>
              {total === 0 && <Empty title="No attempt matches these filters." />}
              {total > 0 && <AttemptsTable attempts={attempts} asOf={query.dataUpdatedAt || Date.now()} />}
              <Pager page={page} total={total} of="attempts" />
            </>
          )}
        </Loaded>
      </Card>
    </div>
  );
}

function Filters({ run }: { run: Run }): ReactNode {
  const [choice, change] = useChoice();
  const options = {
    corpus: run.corpora,
    model: run.translators.flatMap(({ model }) => model ?? []),
    agent: run.translators.map(({ agent }) => agent),
    state: Object.keys(run.counts),
    verdict: [...Object.keys(run.verdicts), ...(run.counts.errored > 0 ? ['error'] : [])],
  };
  return (
    <>
      {(Object.keys(options) as (keyof typeof options)[]).map((name) => (
        <Choose
          key={name}
          name={name}
          value={choice[name] ?? ''}
          options={options[name]}
          onChange={(value) => change({ [name]: value })}
        />
      ))}
      <button
        type="button"
        aria-pressed={Boolean(choice.attention)}
        onClick={() => change({ attention: choice.attention ? '' : 'true' })}
      >
        Stalls and errors
      </button>
      {FILTERS.some((name) => choice[name]) && (
        <button type="button" onClick={() => change(UNFILTERED)}>
          Clear
        </button>
      )}
    </>
  );
}
