import type { ReactNode } from 'react';
import { shortName } from '../../jobs/report/wording/cells.js';
import type { Choices } from '../../server/ranking/schema.js';
import { useApi } from '../api.js';
import { SERIES } from '../parts/chart.js';

const GOLDEN_ANGLE = 137.5;

export function Entrant({ name, label = name }: { name: string; label?: string }): ReactNode {
  const colourOf = useColours();
  return (
    <span className="entrant">
      <i style={{ background: colourOf(name) }} />
      {label}
    </span>
  );
}

export function useChoices(): Choices {
  return useApi<Choices>('/api/ranking/choices', { staleTime: 10_000 }).data ?? { runs: [], entrants: [] };
}

/** By the order in which entrants came to the store, so that no filter changes a colour. */
export function useColours(): (entrant: string) => string {
  const names = [...new Set(useChoices().entrants.map(shortName))];
  return (entrant) => {
    const name = shortName(entrant);
    const index = names.findIndex((each) => each === name || each === `${name}#1`);
    if (index < 0) return 'var(--muted)';
    return SERIES[index] ?? `oklch(65% 0.14 ${(index * GOLDEN_ANGLE) % 360})`;
  };
}
