import type { Corpus } from '../../../corpora/corpus.js';
import type { Project } from '../c/project.js';
import type { Source } from '../c/source.js';
import { type Edit, withEdits } from './operator.js';

/** As `withEdits`, and rewords what is written for people: comments, `#error` messages and the instruction. */
export function withEditsAndProse(
  { corpus, sources }: Project,
  editsOf: (source: Source) => Edit[],
  reword: (prose: string) => string,
): Corpus {
  const edited = withEdits(corpus, sources, (source) => {
    const messages = source.directives.filter(({ name }) => name === 'error' || name === 'warning');
    const prose = [...source.comments, ...messages.flatMap(({ tokens }) => tokens)];
    const reworded = prose.map(({ start, end }) => ({ start, end, text: reword(source.text.slice(start, end)) }));
    return [...editsOf(source), ...reworded];
  });
  return { ...edited, ...(corpus.instruction && { instruction: reword(corpus.instruction) }) };
}
