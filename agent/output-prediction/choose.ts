import type { Corpus } from '../../corpora/corpus.js';
import { reasonToExclude } from '../../graders/fuzz/exclude.js';
import { programsFor, setupOf } from '../../graders/fuzz/programs.js';
import { openSides, type Sides } from '../../graders/fuzz/side.js';
import { buildCorpus, type OnActivity } from '../../graders/grader.js';
import { cachedValue, versionOfCode } from '../../system/cache.js';
import { scratchFolder } from '../../system/files.js';
import type { Toolchain } from '../../system/toolchain.js';
import { answerKey, type Question } from './question.js';
import { type Sample, smallSamples } from './samples.js';

/** `repeats` is how many of the probe's earlier questions have the same answer. */
type Ranked = { question: Question; place: number; repeats: number };

/** For each probe. */
const TRIES = { least: 400, forEachQuestion: 4 };

/**
 * Up to `count` questions, from each probe in turn. They depend only on what the C does and never on its text, so a
 * variant gets those of its original.
 */
export async function chooseQuestions(
  corpus: Corpus,
  count: number,
  toolchain: Toolchain,
  onActivity?: OnActivity,
): Promise<Question[]> {
  const { oracle } = await buildCorpus(corpus, toolchain, onActivity);
  const setup = setupOf(corpus, oracle, toolchain.sandbox);
  const code = await versionOfCode('agent/output-prediction', 'graders/fuzz', 'graders/explore');
  return await cachedValue('questions', [oracle, corpus.hash, count, code], async () => {
    const ranked: Ranked[] = [];
    for (const probe of corpus.probes) {
      onActivity?.(`choosing questions for ${probe.name}`);
      using scratch = scratchFolder();
      using sides = openSides(programsFor(setup, probe.name));
      // Without its settings, a program probe only says what the program would be given.
      using describing = openSides(programsFor({ ...setup, probes: [] }, probe.name));
      const seeds = corpus.seeds.filter((seed) => seed.probe === probe.name);
      const tries = Math.max(TRIES.least, TRIES.forEachQuestion * count);
      const samples = await smallSamples({ sides, describing }, { seeds, tries, folder: scratch.path });
      const chosen = await mostVaried(sides, samples, Math.max(2, count));
      // Where all inputs give one answer, the draws need not be read.
      if (new Set(chosen.map(({ question }) => answerKey(question))).size > 1) ranked.push(...chosen);
    }
    ranked.sort((a, b) => a.repeats - b.repeats || a.place - b.place);
    return ranked.slice(0, count).map(({ question }) => question);
  });
}

/**
 * Takes each time the sample whose answer has come least often, and then the one whose kind of answer has. One on which
 * the C misbehaves counts for nothing, since a variant may misbehave in another way.
 */
async function mostVaried(sides: Sides, samples: Sample[], count: number): Promise<Ranked[]> {
  const left = samples.map((each) => ({ ...each, answer: answerKey(each.question), kind: kindOf(each.question) }));
  const [answers, kinds] = [new Map<string, number>(), new Map<string, number>()];
  const dullness = ({ answer, kind }: (typeof left)[number]): number =>
    (answers.get(answer) ?? 0) * count + (kinds.get(kind) ?? 0);
  const chosen: Ranked[] = [];
  while (chosen.length < count && left.length > 0) {
    const best = left.reduce((a, b) => (dullness(b) < dullness(a) ? b : a));
    left.splice(left.indexOf(best), 1);
    const { input, question, answer, kind } = best;
    if (await reasonToExclude(sides, input)) continue;
    chosen.push({ question, place: chosen.length, repeats: answers.get(answer) ?? 0 });
    answers.set(answer, (answers.get(answer) ?? 0) + 1);
    kinds.set(kind, (kinds.get(kind) ?? 0) + 1);
  }
  return chosen;
}

/** What is emitted, and which of that is nothing or negative. That is how success and failure mostly differ. */
function kindOf({ outputs }: Question): string {
  return outputs.map(({ name, value }) => `${name} ${/^0?$|^-/.exec(value)?.[0]}`).join();
}
