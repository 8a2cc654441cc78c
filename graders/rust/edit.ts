import { preambleOf, type SyntaxNode } from './parse.js';

/** Puts `text` in place of the range from `start` up to `end`. */
export type Edit = { start: number; end: number; text: string };

export function removal(item: SyntaxNode): Edit {
  return { start: (preambleOf(item)[0] ?? item).startIndex, end: item.endIndex, text: '' };
}

/** Every line keeps its number. Of edits that overlap, the outer one is made. */
export function applyEdits(source: string, edits: Edit[]): string {
  let [result, done] = ['', 0];
  for (const { start, end, text } of edits.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    if (start < done) continue;
    result += source.slice(done, start) + text + source.slice(start, end).replace(/[^\n]/g, '');
    done = end;
  }
  return result + source.slice(done);
}
