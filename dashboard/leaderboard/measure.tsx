import type { ReactNode } from 'react';
import { useQueryValue } from '../url.js';

const MEASURES = ['solved', 'passing'] as const;

type Measure = (typeof MEASURES)[number];

/** The score that every chart of the page shows. */
export function useMeasure(): Measure {
  return useQueryValue('measure')[0] === 'passing' ? 'passing' : 'solved';
}

export function MeasurePicker(): ReactNode {
  const [, set] = useQueryValue('measure');
  const current = useMeasure();
  return (
    <span className="measures">
      {MEASURES.map((measure) => (
        <button key={measure} type="button" aria-pressed={measure === current} onClick={() => set(measure)}>
          {measure}
        </button>
      ))}
    </span>
  );
}
