import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { groupBy } from '../../../system/collections.js';
import { count } from '../../../system/text.js';
import { StatesLegend } from '../../attempt/function-state.js';
import { Card } from '../../parts/page.js';
import { type Match, matchesOf, Signs } from '../matches.js';
import { type Both, useHrefWith } from '../sides.js';

const GROUPS = [
  'Passing only in A',
  'Passing only in B',
  'Passing in neither',
  'Passing in both',
  'Graded only in A',
  'Graded only in B',
] as const;

/** A larger group starts folded. */
const MOST_SHOWN = 60;

export function Functions({ both }: { both: Both }): ReactNode {
  const groups = groupBy(matchesOf(both), groupOf);
  const hrefWith = useHrefWith();
  return (
    <Card title="Function by function" subtitle="The first sign is A's, and the second B's." actions={<StatesLegend />}>
      {GROUPS.map((group) => {
        const matches = groups.get(group);
        if (!matches) return null;
        return (
          <details key={group} className="matches" open={matches.length <= MOST_SHOWN}>
            <summary>
              <strong>{group}:</strong> {count(matches.length, 'function')}
            </summary>
            <div>
              {matches.map((match) => (
                <Link key={match.key} href={hrefWith({ view: 'code', function: match.key })} title={match.key}>
                  <Signs match={match} /> <code>{match.name}</code>
                </Link>
              ))}
            </div>
          </details>
        );
      })}
    </Card>
  );
}

function groupOf({ a, b }: Match): (typeof GROUPS)[number] {
  if (!a || !b) return a ? 'Graded only in A' : 'Graded only in B';
  const [inA, inB] = [a, b].map(({ progress }) => progress.passing >= 1);
  if (inA === inB) return inA ? 'Passing in both' : 'Passing in neither';
  return inA ? 'Passing only in A' : 'Passing only in B';
}
