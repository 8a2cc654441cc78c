import type { ReactNode } from 'react';
import type { Progress } from '../../graders/result.js';
import { percent } from '../../system/text.js';

/** Each is at most the one before. The variable of the same name is its colour. */
export const FRACTIONS = ['translated', 'compiling', 'passing', 'safe'] as const;

/** The four fractions in one bar, each drawn over the one before. */
export function FractionsBar({ progress }: { progress: Progress | null }): ReactNode {
  const label = progress ? FRACTIONS.map((name) => `${name} ${percent(progress[name])}`).join(', ') : 'not graded yet';
  return (
    <span className="fractions" role="img" aria-label={label} title={label}>
      {progress &&
        FRACTIONS.map((name) => (
          <span key={name} style={{ width: `${progress[name] * 100}%`, background: `var(--${name})` }} />
        ))}
    </span>
  );
}

export function FractionsLegend(): ReactNode {
  return (
    <span className="legend">
      {FRACTIONS.map((name) => (
        <span key={name}>
          <i style={{ background: `var(--${name})` }} />
          {name}
        </span>
      ))}
    </span>
  );
}
