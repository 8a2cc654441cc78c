import { analyse } from '../../corpora/analysis/analyse.js';
import { type Analysis, type CFunction, functionId, reachedBy } from '../../corpora/analysis/link.js';
import { stage } from '../../corpora/compile.js';
import type { Corpus, Probe } from '../../corpora/corpus.js';
import type { Grade } from '../../graders/result.js';
import { type Outcome, passingFraction } from '../../scores/predict/prediction.js';
import { groupBy, sum } from '../../system/collections.js';
import { EvaluatorError } from '../../system/errors.js';
import { decodeSource } from '../../system/text.js';
import type { Toolchain } from '../../system/toolchain.js';

/** A C function. `share` is its part of the corpus's lines in scope. */
export type Weighed = { file: string; text: string; share: number };

export type FunctionGrades = Pick<Grade, 'verdict' | 'functions'>;

/** The functions in scope, with their outcomes over all these grades. Repeats are one observation, and not several. */
export async function gradedFunctions(
  corpus: Corpus,
  grades: FunctionGrades[],
  toolchain: Toolchain,
): Promise<(Weighed & Outcome)[]> {
  const { functions } = await analyse(await stage(corpus, toolchain));
  const byId = new Map(functions.map((each) => [each.id, each]));
  const textOf = readerOf(corpus);
  const outcomes = grades.flatMap(({ verdict, functions: graded }) => {
    const total = sum(graded.map(({ lines }) => lines)) * grades.length;
    return graded.map(({ module, name, lines, progress }) => ({
      id: functionId(module, name),
      share: lines / total,
      // A candidate that broke a rule may well pass every probe.
      passing: verdict === 'rejected' ? 0 : progress.passing,
    }));
  });
  return [...groupBy(outcomes, ({ id }) => id)].map(([id, repeats]) => {
    const found = byId.get(id);
    if (!found) throw new EvaluatorError(`A grade of ${corpus.name} has ${id}, which clang does not compile here.`);
    const share = sum(repeats.map((each) => each.share));
    return { file: found.file, text: textOf(found), share, passing: passingFraction(repeats) };
  });
}

/** For a corpus with no grade: all lines of the functions that its final probes may call. The true scope needs exploring. */
export async function likelyFunctions(corpus: Corpus, toolchain: Toolchain): Promise<Weighed[]> {
  const functions = reachedByFinals(corpus, await analyse(await stage(corpus, toolchain)));
  const total = sum(functions.map(({ lines }) => lines.length));
  const textOf = readerOf(corpus);
  return functions.map((each) => ({ file: each.file, text: textOf(each), share: each.lines.length / total }));
}

function reachedByFinals({ probes }: Corpus, analysis: Analysis): CFunction[] {
  const finals = probes.filter(({ final }) => final);
  const namesOf = (some: Probe[]): string[] => some.map(({ name }) => name);
  // A program probe has no Rust side, so its own code is not to be translated.
  const withRustSide = new Set(reachedBy(analysis, namesOf(finals.filter(({ program }) => !program))));
  return reachedBy(analysis, namesOf(finals)).filter(
    (each) => each.lines.length > 0 && (each.role === 'project' || withRustSide.has(each)),
  );
}

function readerOf({ files }: Corpus): (c: CFunction) => string {
  const linesOf = new Map(files.map(({ name, content }) => [name, decodeSource(content).split('\n')]));
  return ({ file, firstLine, lastLine }) => (linesOf.get(file) ?? []).slice(firstLine - 1, lastLine).join('\n');
}
