import { lineAt, type Place } from '../place.js';
import type { Sites } from './result.js';
import type { Counted } from './translation.js';

const MOST_PLACES = 10;

/** Where a pattern matches code. Going by words, and not by the syntax tree, it sees into macros. */
export function sitesOf(
  translation: Counted[],
  pattern: RegExp,
  counts: (match: RegExpExecArray, text: string) => boolean = () => true,
): Sites {
  const found = translation.flatMap(({ file, text, code }) =>
    [...code.matchAll(pattern)].filter((match) => counts(match, text)).map(({ index }) => ({ file, code, index })),
  );
  return summaryOf(found, ({ file, code, index }) => ({ file, line: lineAt(code, index) }));
}

export function summaryOf<Item>(found: Item[], placeOf: (item: Item) => Place): Sites {
  return { count: found.length, places: found.slice(0, MOST_PLACES).map(placeOf) };
}
