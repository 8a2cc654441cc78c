import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { ListedAttempt } from '../../server/runs/schema.js';
import type { AttemptQuery } from '../../store/attempt-list.js';
import { compact, money, whole } from '../../system/figures.js';
import { percent, translatorOf } from '../../system/text.js';
import { FractionsBar } from '../parts/fractions.js';
import { Scroller } from '../parts/table.js';
import { url } from '../url.js';
import { useChoice } from './filters.js';
import { Note, Standing } from './note.js';

type Column = {
  heading: string;
  sort?: AttemptQuery['sort'];
  /** These are sorted from the largest first. */
  isNumber?: boolean;
  cell: (attempt: ListedAttempt, asOf: number) => ReactNode;
};

const COLUMNS: Column[] = [
  { heading: 'Attempt', sort: 'number', cell: ({ id }) => <Link href={url`/attempts/${id}`}>{id}</Link> },
  { heading: 'Corpus', sort: 'corpus', cell: ({ corpus }) => <span title={corpus}>{corpus}</span> },
  { heading: 'Model', sort: 'model', cell: (each) => <span title={translatorOf(each)}>{translatorOf(each)}</span> },
  { heading: 'Outcome', sort: 'outcome', cell: (attempt) => <Standing attempt={attempt} /> },
  { heading: 'Passing', sort: 'passing', isNumber: true, cell: scoreOf },
  { heading: 'Turns', sort: 'turns', isNumber: true, cell: ({ turns }) => (turns === null ? null : whole(turns)) },
  {
    heading: 'Tokens',
    sort: 'tokens',
    isNumber: true,
    cell: ({ tokens }) => (tokens === null ? null : compact(tokens)),
  },
  { heading: 'Cost', sort: 'cost', isNumber: true, cell: ({ cost }) => (cost === null ? null : money(cost)) },
  { heading: 'Notes', cell: (attempt, asOf) => <Note attempt={attempt} asOf={asOf} /> },
];

export function AttemptsTable({ attempts, asOf }: { attempts: ListedAttempt[]; asOf: number }): ReactNode {
  return (
    <Scroller label="Attempts">
      <table className="run-attempts">
        <thead>
          <tr>
            {COLUMNS.map((column) => (
              <Heading key={column.heading} {...column} />
            ))}
          </tr>
        </thead>
        <tbody>
          {attempts.map((attempt) => (
            <tr key={attempt.id}>
              {COLUMNS.map(({ heading, isNumber, cell }) => (
                <td key={heading} className={isNumber ? 'number' : undefined}>
                  {cell(attempt, asOf) ?? '–'}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}

function Heading({ heading, sort, isNumber }: Column): ReactNode {
  const [choice, change] = useChoice();
  const isCurrent = sort === (choice.sort || 'number');
  const isFalling = choice.order === 'desc';
  const order = (isCurrent ? !isFalling : isNumber) ? 'desc' : '';
  const direction = isFalling ? 'descending' : 'ascending';
  return (
    <th scope="col" className={isNumber ? 'number' : undefined} aria-sort={isCurrent ? direction : undefined}>
      {sort ? (
        <button type="button" onClick={() => change({ sort, order })}>
          {heading}
        </button>
      ) : (
        heading
      )}
    </th>
  );
}

function scoreOf({ progress, provisional, predictions }: ListedAttempt): ReactNode {
  if (predictions) return `${predictions.correct} of ${predictions.asked} predicted`;
  if (!progress) return null;
  return (
    <span className="score" title={provisional ? 'From practice' : undefined}>
      <FractionsBar progress={progress} />
      {percent(progress.passing)}
    </span>
  );
}
