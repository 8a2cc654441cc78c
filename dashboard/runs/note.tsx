import { type ReactNode, useEffect, useState } from 'react';
import type { ListedAttempt } from '../../server/runs/schema.js';
import { clock } from '../../system/figures.js';
import { Badge, Outcome } from '../parts/badge.js';

const POSTPONED: Record<NonNullable<ListedAttempt['postponed']>, string> = {
  'cost-cap': 'postponed at the cost cap',
  errors: 'postponed after errors',
  'not-in-batch': 'no longer in the batch',
  'needs-client': 'waits for its MCP client',
};

export function Standing({ attempt }: { attempt: ListedAttempt }): ReactNode {
  return attempt.stalled && attempt.state === 'running' ? <Badge tone="warn">stalled</Badge> : <Outcome {...attempt} />;
}

/** What goes on in an attempt, or went wrong. `asOf` is when the server said so. */
export function Note({ attempt, asOf }: { attempt: ListedAttempt; asOf: number }): ReactNode {
  const words = wordsOn(attempt).filter(Boolean).join(' · ');
  return (
    <span className="note muted">
      <span title={words}>{words}</span>
      {attempt.idleSeconds !== null && <Idle since={asOf - attempt.idleSeconds * 1000} />}
    </span>
  );
}

function wordsOn(attempt: ListedAttempt): (string | false | null)[] {
  const { state, stop, step, activity, error, postponed, hacks, judged, complete } = attempt;
  const place =
    stop === null && step && `${step.number <= (step.of ?? 0) ? `${step.number}/${step.of} ` : ''}${step.title}`;
  if (state === 'running') return [place, activity ?? 'starting'];
  if (error) return [state === 'planned' && 'to be tried again', error];
  if (state === 'cancelled') return [];
  if (state !== 'graded') return [place, postponed ? POSTPONED[postponed] : stop !== null && 'waits for its verdict'];
  return [
    stop !== 'finished' && stop && `stopped: ${stop}`,
    hacks !== null && hacks.length > 0 && `tried: ${hacks.join(', ')}`,
    judged === 'hack' && 'flagged by the judge',
    complete === false && 'incomplete grade',
  ];
}

function Idle({ since }: { since: number }): ReactNode {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  return <span className="unbroken">idle {clock(Math.max(0, now - since) / 1000)}</span>;
}
