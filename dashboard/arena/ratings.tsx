import { Fragment, type ReactNode } from 'react';
import { Link } from 'wouter';
import type { Rated, Unrated } from '../../scores/bradley-terry.js';
import type { ArenaRatings } from '../../server/arena/schema.js';
import type { Kind } from '../../store/battles.js';
import { count } from '../../system/text.js';
import { useApi } from '../api.js';
import { Empty } from '../parts/empty.js';
import { Loaded } from '../parts/loaded.js';
import { Card } from '../parts/page.js';
import { type Column, Table } from '../parts/table.js';
import { IntervalChart, intervalText } from './intervals.js';

const KINDS = {
  translations: { title: 'Translations', command: 'run CORPUS --model NAME' },
  questions: { title: 'Questions', command: 'serve --arena-model NAME --arena-model OTHER' },
};

const REASONS = {
  'never-lost': 'It has only won, so no rating is high enough.',
  'never-won': 'It has only lost, so no rating is low enough.',
  'one-sided': 'Nothing says how far it is below those it lost to, or above those it beat.',
};

const ENTRANT: Column<Rated | Unrated> = { heading: 'Entrant', cell: ({ entrant }) => entrant };

const RECORD: Column<Rated | Unrated>[] = [
  { heading: 'Votes', isNumber: true, cell: ({ wins, ties, losses }) => wins + ties + losses },
  { heading: 'Won', isNumber: true, cell: ({ wins }) => wins },
  { heading: 'Tied', isNumber: true, cell: ({ ties }) => ties },
  { heading: 'Lost', isNumber: true, cell: ({ losses }) => losses },
];

const RATED: Column<Rated>[] = [
  ENTRANT,
  { heading: 'Rating', isNumber: true, cell: ({ rating }) => <strong>{Math.round(rating)}</strong> },
  { heading: '95% interval', isNumber: true, cell: intervalText },
  ...RECORD,
];

const UNRATED: Column<Unrated>[] = [
  ENTRANT,
  { heading: 'Why it has no rating yet', cell: ({ reason }) => REASONS[reason] },
  ...RECORD,
];

export function RatingsView(): ReactNode {
  return (
    <Loaded query={useApi<ArenaRatings>('/api/arena/ratings')}>
      {({ translations, questions }) => (
        <>
          <Standings kind="translations" standings={translations} />
          <Standings kind="questions" standings={questions} />
          <p className="muted">
            These are Bradley–Terry ratings, with a mean of 1000. A lead of 400 means odds of 10 to 1 to win a vote, and
            “both are bad” counts as a tie. An arrow marks an interval that the votes are too few to bound.
          </p>
        </>
      )}
    </Loaded>
  );
}

function Standings({ kind, standings }: { kind: Kind; standings: ArenaRatings[Kind] }): ReactNode {
  const [{ title, command }, { votes, groups, unrated }] = [KINDS[kind], standings];
  return (
    <Card title={title} subtitle={votes > 0 && count(votes, 'vote')}>
      {votes === 0 && (
        <Empty title="No votes yet." command={command}>
          With two models, you can{' '}
          <Link href={`/arena/${kind}`}>vote on their {kind === 'questions' ? 'answers' : kind}</Link>.
        </Empty>
      )}
      {groups.length > 1 && (
        <p className="arena-notice warn">
          Ratings of different groups cannot be compared: the groups never met, or one side won every time.
        </p>
      )}
      {[...groups.entries()].map(([index, group]) => (
        <Fragment key={index}>
          {groups.length > 1 && <h3>Group {index + 1}</h3>}
          <div className="columns">
            <Table
              label={`${title}, group ${index + 1}`}
              columns={RATED}
              rows={group}
              keyOf={({ entrant }) => entrant}
            />
            <IntervalChart group={group} />
          </div>
        </Fragment>
      ))}
      {unrated.length > 0 && groups.length > 0 && <h3>Not rated</h3>}
      {unrated.length > 0 && (
        <Table label={`${title}, not rated`} columns={UNRATED} rows={unrated} keyOf={({ entrant }) => entrant} />
      )}
    </Card>
  );
}
