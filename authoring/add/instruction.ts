import type { Corpus } from '../../corpora/corpus.js';
import { asset } from './assets.js';
import type { Author } from './model/ask.js';
import { showFiles } from './model/excerpts.js';
import { proseIn } from './model/reply.js';
import type { Made } from './probes.js';

const LONGEST_DESCRIPTION = 4000;

/** The text of instruction.md: what the probes call, and the model's description of it if there is a model. */
export async function writeInstruction(
  corpus: Corpus,
  made: Made[],
  only: string | undefined,
  author?: Author,
): Promise<string> {
  const targets = [...new Set(made.flatMap((each) => each.targets))];
  const functions = targets
    .map(({ name, heading, file }) =>
      name === 'main' ? `- the whole program, from \`main\` in ${file}` : `- \`${heading}\` in ${file}`,
    )
    .join('\n');
  const sources = (characters: number): string =>
    showFiles(
      corpus,
      targets.map(({ file }) => file),
      characters,
    );
  const reply = await author?.ask(asset('prompts/describe.md', { project: corpus.name }), [
    { role: 'user', text: `${functions}\n\n${sources(author.characters)}` },
  ]);
  // A reply with a probe in it answers some other question.
  const description =
    reply && !/\bprobe_\w+\s*\(/.test(reply.text) ? proseIn(reply.text).slice(0, LONGEST_DESCRIPTION) : '';
  const subject = only ? `the function \`${only}\` of ${corpus.name}` : corpus.name;
  return asset('prompts/instruction.md', { subject, description, functions }).replace(/\n{3,}/g, '\n\n');
}
