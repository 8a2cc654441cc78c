import './grid.css';
import { keepPreviousData } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Grid, Run } from '../../server/runs/schema.js';
import { translatorOf } from '../../system/text.js';
import { useApi } from '../api.js';
import { FractionsLegend } from '../parts/fractions.js';
import { Loaded } from '../parts/loaded.js';
import { Card } from '../parts/page.js';
import { Pager, usePage } from '../parts/pager.js';
import { Scroller } from '../parts/table.js';
import { url, withQuery } from '../url.js';
import { Cell } from './cell.js';

type Row = Grid['rows'][number];

export function RunGrid({ run: { run, translators } }: { run: Run }): ReactNode {
  const page = usePage('corpora', 25);
  const path = withQuery(url`/api/runs/${run}/grid`, page.range);
  const query = useApi<Grid>(path, { placeholderData: keepPreviousData });
  const columns = translators.map((each) => ({ ...each, key: JSON.stringify([each.agent, each.model]) }));
  return (
    <Card
      title="Corpus × model"
      subtitle="Mean progress as a share of the C, and a mark for each attempt"
      actions={<FractionsLegend />}
    >
      <Loaded query={query}>
        {({ rows, total }) => (
          <>
            <Scroller label="Corpus by model">
              <table className="run-grid">
                <thead>
                  <tr>
                    <th scope="col">Corpus</th>
                    {columns.map((column) => (
                      <th key={column.key} scope="col">
                        {translatorOf(column)}
                      </th>
                    ))}
                  </tr>
                </thead>
                <tbody>
                  {rows.map((row) => (
                    <tr key={row.corpus}>
                      <CorpusHeading row={row} />
                      {columns.map(({ key, agent, model }) => (
                        <Cell
                          key={key}
                          corpus={row.corpus}
                          cell={row.cells.find((cell) => cell.agent === agent && cell.model === model)}
                        />
                      ))}
                    </tr>
                  ))}
                </tbody>
              </table>
            </Scroller>
            <Pager page={page} total={total} of="corpora" />
          </>
        )}
      </Loaded>
    </Card>
  );
}

function CorpusHeading({ row: { corpus, variant } }: { row: Row }): ReactNode {
  return (
    <th scope="row" title={corpus}>
      {variant?.of ?? corpus}
      {variant && (
        <small>
          variant: {variant.operators.join(' + ')}, seed {variant.seed}
        </small>
      )}
    </th>
  );
}
