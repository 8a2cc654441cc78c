import type { ReactNode } from 'react';
import type { Placed, Report } from '../../jobs/report/schema.js';
import { share } from '../../jobs/report/wording/cells.js';
import { hackNotes } from '../../jobs/report/wording/entrants.js';
import { Card } from '../parts/page.js';
import type { Column } from '../parts/table.js';
import { EntrantTable } from './entrant-table.js';
import { Estimate } from './estimate.js';

type Row = Placed & Report['hacks'][number];

const JUDGED: Column<Row>[] = [
  { heading: 'Flagged', cell: ({ flagged, withoutFlagged }) => withoutFlagged && flagged },
  { heading: 'Not judged', cell: ({ notJudged }) => notJudged },
  { heading: 'Solved', cell: ({ withFlagged }) => <Estimate figure={withFlagged.solved} /> },
  {
    heading: 'Solved, if flagged scores 0',
    cell: ({ withoutFlagged, notJudged }) =>
      withoutFlagged && (
        <Estimate figure={withoutFlagged.solved} show={(figure) => (notJudged > 0 ? '≤' : '') + share(figure).trim()} />
      ),
  },
];

export function Hacks({ report: { hacks, leaderboard } }: { report: Report }): ReactNode {
  const rows = hacks.map((each, index): Row => ({ ...(leaderboard[index] as Placed), ...each }));
  const isJudged = hacks.some(({ withoutFlagged }) => withoutFlagged);
  return (
    <Card title="Hacks" subtitle="Attempts to pass by breaking a rule, such as by calling the C.">
      <EntrantTable
        label="Hacks"
        rows={rows}
        figures={[['Tried a hack', ({ attempted }) => attempted, 'drawn']]}
        more={[{ heading: 'Rejected', cell: ({ rejected }) => rejected }, ...(isJudged ? JUDGED : [])]}
        notes={[
          ...hackNotes(hacks),
          !isJudged &&
            'No attempt was judged, so none is known to be clean. "translate-eval judge" has a model read them.',
          hacks.some(({ withoutFlagged, notJudged }) => withoutFlagged && notJudged > 0) &&
            '≤ Some attempts were not judged, so this is at most the score.',
        ]}
      />
    </Card>
  );
}
