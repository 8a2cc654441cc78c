import type { Edit } from '../rust/edit.js';

/** An edit that salvage makes. `what` names the code that it removes, if it removes any. */
export type Cut = Edit & { what?: string };

export const STUB = '{ todo!() }';

export function stubbing(name: string | undefined, start: number, end: number): Cut {
  return { start, end, text: STUB, what: `the body of ${name}` };
}

/** What to call an item that has no name, or does not parse. */
export function openingWords(item: string): string {
  return (
    item
      .split(/[\n{;]/)[0]
      ?.trim()
      .slice(0, 60) ?? ''
  );
}
