import { afterAll } from 'vitest';
import { loadCorpus } from '../../corpora/corpus.js';
import { grade } from '../../graders/grade.js';
import { prepareGrader } from '../../graders/grader.js';
import { startMachinery } from '../../jobs/machinery.js';
import { candidateWith, corpusWith } from './files.js';

const started = [];
afterAll(() => Promise.all(started.map((machinery) => machinery[Symbol.asyncDispose]())));

export async function graderFor(folder, threads = 2) {
  const machinery = await startMachinery({ threads });
  started.push(machinery);
  return prepareGrader(await loadCorpus(folder), machinery);
}

/** Grades pairs of `{ c, rust }` probe bodies in one corpus and one build, and returns the results by name. */
export async function gradePairs(pairs, { library, inputs, explore, ...corpus } = {}) {
  const side = (language) => Object.fromEntries(Object.entries(pairs).map(([name, pair]) => [name, pair[language]]));
  const grader = await graderFor(corpusWith({ probes: side('c'), ...corpus }));
  const candidate = candidateWith(side('rust'), library);
  const result = await grade(grader, candidate, { seed: 1, inputs, explore });
  if (!result.build.ok) throw new Error(result.build.errors.join('\n'));
  return { ...Object.fromEntries(result.probes.map((probe) => [probe.name, probe])), grade: result, grader, candidate };
}

export const drawn = (probe) => probe.counterexample.draws.map(({ value }) => value);
