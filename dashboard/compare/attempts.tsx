import '../attempt/attempt.css';
import './attempts.css';
import type { ComponentType, ReactNode } from 'react';
import { Link } from 'wouter';
import type { Attempt } from '../../server/attempts/schema.js';
import type { AttemptList } from '../../server/runs/schema.js';
import { useApi } from '../api.js';
import { attemptApi } from '../attempt/addresses.js';
import { Empty } from '../parts/empty.js';
import { Loaded } from '../parts/loaded.js';
import { Tabs } from '../parts/tabs.js';
import { useQueryValue } from '../url.js';
import { caveatsOn } from './caveats.js';
import { CodeView } from './code.js';
import { Overview } from './overview/view.js';
import { type Both, EVENT_NAMES, OTHER, SIDES, useHrefWith } from './sides.js';
import { Slot } from './slot.js';
import { Transcripts } from './transcripts.js';

const VIEWS: { name: string; label: string; Shown: ComponentType<{ both: Both }> }[] = [
  { name: '', label: 'Overview', Shown: Overview },
  { name: 'code', label: 'Code', Shown: CodeView },
  { name: 'transcript', label: 'Transcripts', Shown: Transcripts },
];

/** The two attempts that `?a=` and `?b=` name. */
export function CompareAttempts(): ReactNode {
  const ids = { a: useQueryValue('a')[0], b: useQueryValue('b')[0] };
  const queries = {
    a: useApi<Attempt>(attemptApi(ids.a), { enabled: ids.a !== '' }),
    b: useApi<Attempt>(attemptApi(ids.b), { enabled: ids.b !== '' }),
  };
  const isBlank = !ids.a && !ids.b;
  const stored = useApi<AttemptList>('/api/attempts?limit=1', { enabled: isBlank });
  if (isBlank && (stored.data?.total ?? 0) < 2) {
    return (
      <Loaded query={stored}>
        {() => <Empty title="It takes two attempts to compare." command="run CORPUS --model MODEL" />}
      </Loaded>
    );
  }
  const [a, b] = [queries.a.data, queries.b.data];
  return (
    <>
      <div className="columns">
        {SIDES.map((side) => (
          <Slot key={side} side={side} id={ids[side]} query={queries[side]} other={queries[OTHER[side]].data} />
        ))}
      </div>
      {a && b && <Comparison both={{ a, b }} />}
    </>
  );
}

function Comparison({ both }: { both: Both }): ReactNode {
  const [[view], [eventA], [eventB]] = [
    useQueryValue('view'),
    useQueryValue(EVENT_NAMES.a),
    useQueryValue(EVENT_NAMES.b),
  ];
  const hrefWith = useHrefWith();
  const current = VIEWS.find(({ name }) => name === view) ?? VIEWS[0];
  const swapped = { a: both.b.id, b: both.a.id, [EVENT_NAMES.a]: eventB, [EVENT_NAMES.b]: eventA };
  return (
    <>
      {caveatsOn(both).map((caveat) => (
        <p key={caveat} className="notice warn" role="note">
          {caveat}
        </p>
      ))}
      <div className="views">
        <Tabs
          label="Views of the comparison"
          tabs={VIEWS.map((each) => ({ ...each, href: hrefWith({ view: each.name }), isCurrent: each === current }))}
        />
        <Link href={hrefWith(swapped)}>Swap A and B</Link>
      </div>
      {current && <current.Shown key={JSON.stringify([both.a.id, both.b.id])} both={both} />}
    </>
  );
}
