import { keepPreviousData, type UseQueryResult } from '@tanstack/react-query';
import { useSearchParams } from 'wouter';
import type { Report } from '../../jobs/report/schema.js';
import { useApi } from '../api.js';
import { withQuery } from '../url.js';

/** Each with its label, and what it does. */
export const SWITCHES = {
  includeIncomplete: ['Include incomplete', 'Also score grades on fewer inputs than the corpus asks for'],
  common: ['Common corpora only', 'Keep the corpora at which every entrant has a scored attempt'],
  onVariants: ['On variants', 'Score the rewritten corpora in place of their originals'],
  allVersions: ['All versions', 'Also score grades on other versions of a corpus'],
  withoutFlagged: ['Flagged scores 0', 'Score 0 for an attempt that the judge flagged as a hack'],
} as const;

export type Switch = keyof typeof SWITCHES;

/** The address of a page has the parameters of /api/ranking, under the same names. These say which attempts count. */
const SCOPE = ['run', 'asOf', 'releasedFrom', 'releasedTo', ...Object.keys(SWITCHES)];

const DETAILS = ['k', 'cutoff', 'curve', 'horizon'];

export type Scope = Record<string, string[]>;

export function useScope(names = SCOPE): Scope {
  const [query] = useSearchParams();
  return Object.fromEntries(names.map((name) => [name, query.getAll(name)]));
}

/** The last answer stays while the next is made, so that the page does not jump. */
export function useRanking(more: Parameters<typeof withQuery>[1] = {}): UseQueryResult<Report> {
  const path = withQuery('/api/ranking', { ...useScope([...SCOPE, ...DETAILS]), ...more });
  return useApi<Report>(path, { placeholderData: keepPreviousData });
}
