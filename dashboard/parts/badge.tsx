import type { ReactNode } from 'react';
import type { Verdict } from '../../graders/result.js';
import type { State } from '../../store/schema.js';

export type Tone = 'good' | 'bad' | 'warn' | 'busy' | 'plain';

/** An error is ours and a failure the model's, so the two never share a colour. */
export const TONES: Record<Verdict | State, Tone> = {
  solved: 'good',
  unsafe: 'plain',
  unsolved: 'bad',
  rejected: 'bad',
  error: 'warn',
  planned: 'plain',
  running: 'busy',
  interrupted: 'warn',
  graded: 'plain',
  errored: 'warn',
  cancelled: 'plain',
};

export function Badge({ tone = 'plain', children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return <span className={`badge ${tone}`}>{children}</span>;
}

/** An attempt's verdict, or its state while it has none. */
export function Outcome({ state, verdict }: { state: State; verdict: Verdict | null }): ReactNode {
  const shown = state === 'graded' && verdict ? verdict : state;
  return <Badge tone={TONES[shown]}>{shown}</Badge>;
}
