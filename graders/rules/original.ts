import type { Grader } from '../grader.js';

/** What the rules hold a candidate against. */
export type Original = Pick<Grader, 'corpus' | 'analysis' | 'symbols'>;

const COMMENT_OR_LITERAL = /\/\*.*?\*\/|\/\/[^\n]*|("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')/gs;

const texts = new WeakMap<Original['corpus'], string>();

/** All the C and its probes, without comments, with one byte in each character. */
export function textOf({ corpus }: Original): string {
  const text = texts.get(corpus) ?? corpus.files.map(({ content }) => withoutComments(content)).join('\n');
  texts.set(corpus, text);
  return text;
}

/** Every line keeps its number. */
export function withoutComments(content: Buffer): string {
  return content
    .toString('latin1')
    .replace(COMMENT_OR_LITERAL, (comment, literal?: string) => literal ?? comment.replace(/[^\n]/g, ' '));
}
