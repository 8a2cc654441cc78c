import type { UseQueryResult } from '@tanstack/react-query';
import { type ReactNode, useEffect, useRef } from 'react';
import { Link } from 'wouter';
import type { Attempt } from '../../server/attempts/schema.js';
import { translatorOf } from '../../system/text.js';
import { attemptApi } from '../attempt/addresses.js';
import { warningsOf } from '../attempt/findings/tab.js';
import { headlineOf, notesOn } from '../attempt/overview/standing.js';
import { refresh, useLive } from '../live.js';
import { Outcome } from '../parts/badge.js';
import { Loaded } from '../parts/loaded.js';
import { url } from '../url.js';
import { Picker } from './picker.js';
import { EVENT_NAMES, LETTERS, Letter, type Side, useHrefWith } from './sides.js';

type Props = { side: Side; id: string; query: UseQueryResult<Attempt>; other?: Attempt };

/** One side's attempt, or the choice of one. */
export function Slot({ side, id, query, other }: Props): ReactNode {
  const hrefWith = useHrefWith();
  const hrefOf = (chosen: string): string => hrefWith({ [side]: chosen, [EVENT_NAMES[side]]: '' });
  const card = useRef<HTMLElement>(null);
  const shownId = useRef(id);
  useEffect(() => {
    // The link that made the change is gone, and the focus with it.
    if (shownId.current !== id && document.activeElement === document.body) card.current?.focus();
    shownId.current = id;
  }, [id]);
  const attempt = query.data;
  return (
    <section ref={card} className="card slot" aria-label={`Attempt ${LETTERS[side]}`} tabIndex={-1}>
      <div className="heading">
        <h2>
          <Letter side={side} /> {attempt ? <Link href={url`/attempts/${id}`}>{id}</Link> : id || 'Choose an attempt'}{' '}
          {attempt && <Outcome state={attempt.state} verdict={attempt.verdict} />}
        </h2>
        {id && <Link href={hrefOf('')}>Change {LETTERS[side]}</Link>}
      </div>
      {id ? (
        <Loaded query={query}>{(loaded) => <Chosen attempt={loaded} />}</Loaded>
      ) : (
        <Picker key={other?.corpus} other={other} hrefOf={hrefOf} />
      )}
    </section>
  );
}

function Chosen({ attempt }: { attempt: Attempt }): ReactNode {
  const { id, corpus, run } = attempt;
  useLive({ attempt: id }, () => refresh(attemptApi(id)));
  return (
    <div>
      <p>
        <strong>{translatorOf(attempt)}</strong> on <Link href={url`/corpora/${corpus}`}>{corpus}</Link>, in the run{' '}
        <Link href={url`/runs/${run}`}>{run}</Link>
      </p>
      <p className="muted">
        {[headlineOf(attempt), ...notesOn(attempt)].join(' ')}{' '}
        {warningsOf(attempt) > 0 && <Link href={url`/attempts/${id}/findings`}>See what was found against it.</Link>}
      </p>
    </div>
  );
}
