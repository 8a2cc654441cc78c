import type { ReactNode } from 'react';
import type { Contrast } from '../../jobs/report/schema.js';
import { nOf, pValue, shortName } from '../../jobs/report/wording/cells.js';
import { Table } from '../parts/table.js';
import { Entrant, useColours } from './entrant.js';
import { Drawn, Estimate } from './estimate.js';

/** `group` tells an entrant's rows apart. */
type Gap = Contrast & { entrant: string; group: string };

type Props = { gaps: Gap[]; headings: Record<'group' | 'a' | 'b' | 'difference', string> };

/** Differences with their intervals drawn about 0, beside the figures that they are of. */
export function Gaps({ gaps, headings }: Props): ReactNode {
  const colourOf = useColours();
  return (
    <Table
      label={headings.difference}
      rows={gaps}
      keyOf={({ entrant, group }) => `${entrant}\n${group}`}
      columns={[
        { heading: 'Entrant', cell: ({ entrant }) => <Entrant name={entrant} label={shortName(entrant)} /> },
        { heading: headings.group, cell: ({ group }) => group },
        { heading: 'n', cell: ({ a, b }) => `${nOf(a)} and ${nOf(b)}` },
        { heading: headings.a, cell: ({ a }) => <Estimate figure={a} /> },
        { heading: headings.b, cell: ({ b }) => <Estimate figure={b} /> },
        {
          heading: headings.difference,
          cell: ({ entrant, difference }) => <Drawn figure={difference} colour={colourOf(entrant)} isGap />,
        },
        { heading: 'p', cell: ({ p }) => pValue(p), isNumber: true },
      ]}
    />
  );
}
