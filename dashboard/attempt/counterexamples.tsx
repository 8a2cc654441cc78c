import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Attempt, Counterexamples, Described } from '../../server/attempts/schema.js';
import { groupBy } from '../../system/collections.js';
import { count, shellWord } from '../../system/text.js';
import { useApi } from '../api.js';
import { Badge } from '../parts/badge.js';
import { Empty } from '../parts/empty.js';
import { Loaded } from '../parts/loaded.js';
import { Card } from '../parts/page.js';
import { useQueryValue, withQuery } from '../url.js';
import { attemptApi, eventHref } from './addresses.js';
import { Folded } from './folded.js';
import { LaterLinks } from './later.js';
import { exportCommand, nextCommand } from './wording.js';

export function CounterexamplesTab({ attempt }: { attempt: Attempt }): ReactNode {
  const [after] = useQueryValue('after');
  const base = `${attemptApi(attempt.id)}/counterexamples`;
  const verdict = useApi<Counterexamples>(`${base}/verdict`);
  const practice = useApi<Counterexamples>(withQuery(`${base}/practice`, { after }));
  const hasAny = [verdict, practice].some(({ data }) => data?.counterexamples.length);
  return (
    <>
      <Card title="For the verdict" subtitle="Inputs on which the graded Rust differs from the C.">
        <Loaded query={verdict}>
          {(page) => (
            <Listed attempt={attempt} page={page}>
              {attempt.grades.length > 0 ? (
                <Empty title="No probe failed on an input." />
              ) : (
                <Empty title="It has no verdict yet." command={nextCommand(attempt)} />
              )}
            </Listed>
          )}
        </Loaded>
      </Card>
      <Card title="In practice" subtitle="Found while the agent worked, oldest first. It may have mended them since.">
        <Loaded query={practice}>
          {(page) => (
            <>
              <Listed attempt={attempt} page={page}>
                <Empty title="Practice found none." />
              </Listed>
              <LaterLinks next={page.next} />
            </>
          )}
        </Loaded>
      </Card>
      {hasAny && (
        <p className="muted">
          To replay one, first get the crate: <code className="command">translate-eval {exportCommand(attempt)}</code>
        </p>
      )}
    </>
  );
}

export function InputAndFailure({ input, failure }: Described): ReactNode {
  return (
    <div className="labelled">
      <span>Input</span>
      <Folded text={input || '(it draws nothing)'} />
      <span>Failure</span>
      <Folded text={failure} />
    </div>
  );
}

/** `children` stand in for an empty list. */
function Listed({
  attempt,
  page,
  children,
}: {
  attempt: Attempt;
  page: Counterexamples;
  children: ReactNode;
}): ReactNode {
  const alike = [...groupBy(page.counterexamples, ({ probe, counterexample }) => `${probe} ${counterexample.id}`)];
  if (alike.length === 0) return children;
  return alike.map(([key, times]) => {
    const { sequence, probe, counterexample, described } = times[0] as (typeof times)[number];
    const { id, kind, bytes, shrunkFrom } = counterexample;
    return (
      <article key={key} className="item">
        <div className="controls">
          <h3>{probe}</h3>
          <Badge tone="bad">{kind}</Badge>
          {bytes < shrunkFrom && <span className="muted">shrunk from {count(shrunkFrom, 'byte')}</span>}
          {times.length > 1 && <span className="muted">found {times.length} times</span>}
          <Link href={eventHref(attempt.id, sequence)}>In the transcript</Link>
        </div>
        <InputAndFailure {...described} />
        <div className="labelled">
          <span>Again</span>
          <code className="command">
            translate-eval grade {shellWord(attempt.corpus)} CRATE --replay {id}
          </code>
        </div>
      </article>
    );
  });
}
