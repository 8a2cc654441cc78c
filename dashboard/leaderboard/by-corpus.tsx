import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Report } from '../../jobs/report/schema.js';
import { share } from '../../jobs/report/wording/cells.js';
import { percent } from '../../system/text.js';
import { Card } from '../parts/page.js';
import { Scroller } from '../parts/table.js';
import { url } from '../url.js';
import { Entrant } from './entrant.js';
import { Estimate, NoteList } from './estimate.js';

export type OnCorpus = Report['corpora'][number]['entrants'][number];

export function ByCorpus({ report: { corpora, leaderboard } }: { report: Report }): ReactNode {
  return (
    <Card title="By corpus" subtitle="How many attempts solved it, and how much of the code passes.">
      <Scroller label="By corpus">
        <table className="by-corpus">
          <thead>
            <tr>
              <th scope="col">Corpus</th>
              <th scope="col">Released</th>
              <th scope="col">Measured difficulty</th>
              {leaderboard.map(({ entrant }) => (
                <th key={entrant} scope="col">
                  <Entrant name={entrant} />
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {corpora.map(({ name, released, measuredDifficulty, entrants }) => (
              <tr key={name}>
                <th scope="row">
                  <Link href={url`/corpora/${name}`}>{name}</Link>
                </th>
                <td>{released}</td>
                <td>
                  <Estimate figure={measuredDifficulty} />
                </td>
                {leaderboard.map(({ entrant }) => (
                  <td key={entrant}>
                    <Solves result={entrants.find((each) => each.entrant === entrant)} />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      <NoteList
        notes={[
          'Measured difficulty is the share of its entrants whose first scored attempt did not solve it. Each result links to that attempt.',
        ]}
      />
    </Card>
  );
}

/** The more that solved it, the stronger its shade. */
export function Solves({ result }: { result: OnCorpus | undefined }): ReactNode {
  if (!result) return '–';
  const { attempt, solves, solved, passing } = result;
  return (
    <Link
      className="solves"
      href={url`/attempts/${attempt}`}
      title={`Solved ${share(solved).trim()}, passing ${share(passing).trim()}`}
      style={{ background: `color-mix(in srgb, var(--safe) ${28 * (solved.value ?? 0)}%, var(--sunken))` }}
    >
      {solves} of {solved.attempts} <small>{passing.value !== null && percent(passing.value)}</small>
    </Link>
  );
}
