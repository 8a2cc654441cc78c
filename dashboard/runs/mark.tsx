import type { ReactNode } from 'react';
import type { Verdict } from '../../graders/result.js';
import type { ListedAttempt } from '../../server/runs/schema.js';
import { TONES } from '../parts/badge.js';

export type Standing = Verdict | ListedAttempt['state'] | 'stalled';

/** Each has a sign as well as a colour. */
const SIGNS: Record<Standing, string> = {
  solved: '✓',
  unsafe: 'u',
  unsolved: '✕',
  rejected: 'r',
  graded: '%',
  error: '!',
  errored: '!',
  stalled: 'II',
  interrupted: 'II',
  running: '▸',
  planned: '',
  cancelled: '–',
};

export function standingOf(attempt: Pick<ListedAttempt, 'state' | 'verdict' | 'stalled'>): Standing {
  const { state, verdict, stalled } = attempt;
  if (state === 'running' && stalled) return 'stalled';
  return state === 'graded' && verdict ? verdict : state;
}

export function classOf(standing: Standing): string {
  return `${standing === 'stalled' ? 'warn' : TONES[standing]} is-${standing}`;
}

export function Mark({ standing }: { standing: Standing }): ReactNode {
  return <span className={`run-mark ${classOf(standing)}`} data-sign={SIGNS[standing]} />;
}
