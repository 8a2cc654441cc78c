import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { ListedBattles } from '../../server/arena/schema.js';
import type { Kind } from '../../store/battles.js';
import { useApi } from '../api.js';
import { Card } from '../parts/page.js';
import { type Column, Table } from '../parts/table.js';
import { timeOf } from '../time.js';
import { url, withQuery } from '../url.js';
import { resultOf } from './ballot.js';

type Row = ListedBattles['battles'][number];

export function Recent({ kind }: { kind: Kind }): ReactNode {
  const { data } = useApi<ListedBattles>(withQuery('/api/arena/battles', { kind }), {
    refetchInterval: ({ state }) => state.data?.battles.some((battle) => battle.state === 'answering') === true && 1000,
  });
  if (!data?.battles.length) return null;
  const columns: Column<Row>[] = [
    {
      heading: kind === 'translations' ? 'Function' : 'Question',
      cell: ({ id, title }) => (
        <Link className="arena-title" href={url`/arena/${kind}/${id}`}>
          {title}
        </Link>
      ),
    },
    { heading: 'Corpus', cell: ({ corpus }) => corpus },
    {
      heading: 'Result',
      cell: (row) => resultOf(row) ?? <span className="muted">{row.state === 'open' ? 'no vote yet' : row.state}</span>,
    },
    {
      heading: 'Begun',
      isNumber: true,
      cell: ({ createdAt }) => timeOf(createdAt),
    },
  ];
  return (
    <Card title="Latest battles">
      <Table label="Latest battles" columns={columns} rows={data.battles} keyOf={({ id }) => id} />
    </Card>
  );
}
