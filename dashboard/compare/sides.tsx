import type { ReactNode } from 'react';
import { useSearchParams } from 'wouter';
import type { Attempt } from '../../server/attempts/schema.js';
import { SERIES } from '../parts/chart.js';
import { withQuery } from '../url.js';

/** Each is also the name under which the address holds its attempt's id. */
export const SIDES = ['a', 'b'] as const;

export type Side = (typeof SIDES)[number];
export type Both<Value = Attempt> = Record<Side, Value>;

export const OTHER: Both<Side> = { a: 'b', b: 'a' };
export const LETTERS: Both<string> = { a: 'A', b: 'B' };

/** Where the address holds each transcript's place. */
export const EVENT_NAMES: Both<string> = { a: 'a-event', b: 'b-event' };

/** A side's letter, in the colour of its curve. */
export function Letter({ side }: { side: Side }): ReactNode {
  return (
    <span className="letter" style={{ borderColor: SERIES[SIDES.indexOf(side)] }}>
      {LETTERS[side]}
    </span>
  );
}

/** Makes the present address with some values changed. An empty one is taken out. */
export function useHrefWith(): (changes: Record<string, string>) => string {
  const [query] = useSearchParams();
  return (changes) => withQuery('/compare', { ...Object.fromEntries(query), ...changes });
}
