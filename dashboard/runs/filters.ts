import { useSearchParams } from 'wouter';

export const FILTERS = ['corpus', 'agent', 'model', 'state', 'verdict', 'attention'] as const;

export type Choice = Partial<Record<(typeof FILTERS)[number] | 'sort' | 'order', string>>;

export const UNFILTERED: Choice = Object.fromEntries(FILTERS.map((name) => [name, '']));

export const ATTEMPTS_ID = 'attempts';

/** How the address filters and sorts the attempts. A change goes back to their first page. */
export function useChoice(): [choice: Choice, change: (changes: Choice) => void] {
  const [query, setQuery] = useSearchParams();
  const change = (changes: Choice): void => {
    const pairs = Object.entries({ ...Object.fromEntries(query), ...changes, page: '' });
    setQuery(new URLSearchParams(pairs.filter(([, value]) => value)), { replace: true });
  };
  return [Object.fromEntries([...FILTERS, 'sort', 'order'].map((name) => [name, query.get(name) ?? ''])), change];
}

/** For what stands above the table: filters it afresh, and goes there. */
export function useShowOnly(): (filters: Choice) => void {
  const [, change] = useChoice();
  return (filters) => {
    change({ ...UNFILTERED, ...filters });
    const table = document.getElementById(ATTEMPTS_ID);
    table?.focus({ preventScroll: true });
    table?.scrollIntoView();
  };
}
