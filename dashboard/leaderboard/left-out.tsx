import type { ReactNode } from 'react';
import type { Report } from '../../jobs/report/schema.js';
import { howManyScored, leftOutOf, notScored, type Reason, scopeNotes } from '../../jobs/report/wording/scope.js';
import { Table } from '../parts/table.js';
import { useQueryValue } from '../url.js';
import { Entrant } from './entrant.js';
import { NoteList } from './estimate.js';
import type { Switch } from './scope.js';

const REMEDIES: Partial<Record<Reason, Switch>> = {
  incomplete: 'includeIncomplete',
  partlyAsked: 'includeIncomplete',
  otherVersion: 'allVersions',
};

/** All that is in no figure, and the switch that would bring it in. */
export function LeftOut({ report }: { report: Report }): ReactNode {
  const { entrants, options } = report;
  const isOnlyOnVariants = entrants.some(({ originals, variants }) => originals.scored === 0 && variants.scored > 0);
  const unscored = entrants.filter(({ originals, variants }) => notScored(originals) || notScored(variants));
  return (
    <div className="left-out">
      <ul className="notes">
        <li>{howManyScored(report)}</li>
        {leftOutOf(report).map(({ reason, text }) => {
          const remedy = REMEDIES[reason];
          return (
            <li key={reason}>
              {text} {remedy && !options[remedy] && <TurnOn name={remedy}>Score these too</TurnOn>}
            </li>
          );
        })}
        {isOnlyOnVariants && (
          <li>
            Variants stay out of the main tables. <TurnOn name="onVariants">Score on variants</TurnOn>
          </li>
        )}
      </ul>
      <NoteList notes={scopeNotes(report)} />
      {unscored.length > 0 && (
        <details>
          <summary>Whose attempts are not scored</summary>
          <Table
            label="Attempts that are not scored"
            rows={unscored}
            keyOf={({ name }) => name}
            columns={[
              { heading: 'Entrant', cell: ({ name }) => <Entrant name={name} /> },
              { heading: 'Scored', cell: ({ originals, variants }) => originals.scored + variants.scored },
              { heading: 'Not scored', cell: ({ originals }) => notScored(originals) || null },
              { heading: 'Not scored, on variants', cell: ({ variants }) => notScored(variants) || null },
            ]}
          />
        </details>
      )}
    </div>
  );
}

export function TurnOn({ name, children }: { name: Switch; children: ReactNode }): ReactNode {
  const [, set] = useQueryValue(name);
  return (
    <button type="button" className="turn-on" onClick={() => set('true')}>
      {children}
    </button>
  );
}
