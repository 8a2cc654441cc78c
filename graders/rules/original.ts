import { withoutComments } from '../../corpora/comments.js';
import type { Grader } from '../grader.js';

/** What the rules hold a candidate against. */
export type Original = Pick<Grader, 'corpus' | 'analysis' | 'symbols'>;

const texts = new WeakMap<Original['corpus'], string>();

/** All the C and its probes, without comments, with one byte in each character. */
export function textOf({ corpus }: Original): string {
  const text = texts.get(corpus) ?? corpus.files.map(({ content }) => codeIn(content)).join('\n');
  texts.set(corpus, text);
  return text;
}

/** The same, by file. */
export function linesByFile({ corpus }: Pick<Original, 'corpus'>): Map<string, string[]> {
  return new Map(corpus.files.map(({ name, content }) => [name, codeIn(content).split('\n')]));
}

function codeIn(content: Buffer): string {
  return withoutComments(content.toString('latin1'));
}
