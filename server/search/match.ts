import type { AttemptEvent } from '../../store/events.js';
import type { Hit } from './schema.js';
import { type Kind, textsOf } from './texts.js';

type Match = Pick<Hit, 'kind' | 'excerpt'>;

/** How much of the text on each side of a match is shown. */
const AROUND = { characters: 160, lines: 2 };

/** Finds a text, in any case, in the words of an event. */
export function matcherOf(text: string, kinds: readonly Kind[]): (event: AttemptEvent) => Match | undefined {
  const pattern = new RegExp(text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'i');
  return (event) => {
    for (const kind of kinds) {
      for (const words of textsOf(event, kind)) {
        const found = pattern.exec(words);
        if (found) return { kind, excerpt: excerptOf(words, found.index, found.index + found[0].length) };
      }
    }
    return undefined;
  };
}

function excerptOf(words: string, start: number, end: number): Hit['excerpt'] {
  const [from, to] = [Math.max(0, start - AROUND.characters), end + AROUND.characters];
  const above = words.slice(from, start).split('\n');
  const below = words.slice(end, to).split('\n');
  // Dots only where a line is cut.
  const opening = from > 0 && above.length <= AROUND.lines ? '…' : '';
  const closing = to < words.length && below.length <= AROUND.lines ? '…' : '';
  return {
    before: opening + above.slice(-AROUND.lines).join('\n').toWellFormed(),
    match: words.slice(start, end),
    after: below.slice(0, AROUND.lines).join('\n').toWellFormed() + closing,
  };
}
