import './function-map.css';
import type { ReactNode } from 'react';
import type { Progress } from '../../graders/result.js';
import { FRACTIONS } from '../parts/fractions.js';

export type FunctionState = keyof typeof STATES;

/** Each has a sign, so that no one must tell them by colour. */
export const STATES = {
  missing: { sign: '○', meaning: 'not translated' },
  translated: { sign: '!', meaning: 'does not compile' },
  compiling: { sign: '×', meaning: 'compiles, not all passing' },
  passing: { sign: '△', meaning: 'passes, with unsafe code' },
  safe: { sign: '✓', meaning: 'passes, and safe' },
};

/** The last stage that the whole of a function has reached. */
export function stateOf(progress: Progress): FunctionState {
  return FRACTIONS.findLast((name) => progress[name] >= 1) ?? 'missing';
}

export function StateSign({ state }: { state: FunctionState }): ReactNode {
  const { sign, meaning } = STATES[state];
  return (
    <span className="state-sign" data-state={state} role="img" aria-label={meaning} title={meaning}>
      {sign}
    </span>
  );
}

export function StatesLegend(): ReactNode {
  return (
    <span className="legend">
      {(Object.keys(STATES) as FunctionState[]).map((state) => (
        <span key={state}>
          <StateSign state={state} /> {STATES[state].meaning}
        </span>
      ))}
    </span>
  );
}
