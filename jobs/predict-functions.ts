import { analyse } from '../corpora/analysis/analyse.js';
import { type CFunction, reachedBy } from '../corpora/analysis/link.js';
import { stage } from '../corpora/compile.js';
import type { Corpus, Probe } from '../corpora/corpus.js';
import { sum } from '../system/collections.js';
import { decodeSource } from '../system/text.js';
import type { Toolchain } from '../system/toolchain.js';

/** `share` is its part of the corpus's lines in scope. */
export type Counted = { id: string; share: number };

export type Reading = {
  /** Each function's C, by its id. */
  texts: Map<string, string>;
  /** For a corpus with no grade. The true scope needs minutes of exploring, and lacks the lines that are never reached. */
  likelyScope: Counted[];
};

export async function readFunctions(corpus: Corpus, toolchain: Toolchain): Promise<Reading> {
  const analysis = await analyse(await stage(corpus, toolchain));
  const linesOf = new Map(corpus.files.map(({ name, content }) => [name, decodeSource(content).split('\n')]));
  const textOf = ({ file, firstLine, lastLine }: CFunction): string =>
    (linesOf.get(file) ?? []).slice(firstLine - 1, lastLine).join('\n');

  const finals = corpus.probes.filter(({ final }) => final);
  const namesOf = (probes: Probe[]): string[] => probes.map(({ name }) => name);
  // A program probe has no Rust side, so its own code is not to be translated.
  const withRustSide = new Set(reachedBy(analysis, namesOf(finals.filter(({ program }) => !program))));
  const reachable = reachedBy(analysis, namesOf(finals))
    .filter((each) => each.lines.length > 0 && (each.role === 'project' || withRustSide.has(each)))
    .map(({ id, lines }) => ({ id, lines: lines.length }));
  return { texts: new Map(analysis.functions.map((each) => [each.id, textOf(each)])), likelyScope: counted(reachable) };
}

export function counted<Each extends { lines: number }>(functions: Each[]): (Each & { share: number })[] {
  const total = sum(functions.map(({ lines }) => lines));
  return functions.map((each) => ({ ...each, share: each.lines / total }));
}
