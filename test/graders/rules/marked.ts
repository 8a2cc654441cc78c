import { expect } from 'vitest';
import { analyse } from '../../../corpora/analysis/analyse.js';
import { stage } from '../../../corpora/compile.js';
import { isProgram, loadCorpus } from '../../../corpora/corpus.js';
import { buildCandidate } from '../../../graders/build/build.js';
import { buildRuntime } from '../../../graders/build/runtime.js';
import { examine, violationsOf } from '../../../graders/rules/rules.js';
import { symbolsOf } from '../../../graders/rules/symbols.js';
import { findToolchain } from '../../../system/toolchain.js';
import { folderWith } from '../../support/files.js';

const toolchain = await findToolchain();

/** A corpus as the rules need it, which spares exploring it. */
export async function originalIn(folder) {
  const corpus = await loadCorpus(folder);
  const staged = await stage(corpus, toolchain);
  return { corpus, analysis: await analyse(staged), symbols: await symbolsOf(staged) };
}

/** Builds a candidate, and gives its violations for any status of its probes and any counterexamples shown. */
export async function ruled(original, candidate, { builds = true } = {}) {
  const { corpus } = original;
  const runtime = await buildRuntime(toolchain, 'candidate');
  const crate = { toolchain, runtime, folder: folderWith(), isProgram: isProgram(corpus) };
  const build = await buildCandidate(crate, candidate, corpus.probes);
  if (builds) expect([...build.errors, ...build.missing.values()]).toEqual([]);
  const examined = await examine(original, crate, candidate, build, corpus.probes);
  const results = (status) => corpus.probes.map((probe) => ({ ...probe, status }));
  return (status = 'passed', shown = []) => violationsOf(original, examined, results(status), shown);
}

/** The violations are on the lines that end in `//~ RULE`, and on no others. */
export function expectMarked(candidate, violations) {
  const lineOf = (file, line) => candidate[file].split('\n')[line - 1].trim();
  const marked = Object.values(candidate).flatMap((text) =>
    [...text.matchAll(/^ *(.*\/\/~ (.*))$/gm)].map(([, line, rule]) => `${rule}: ${line}`),
  );
  expect(violations.map(({ rule, file, line }) => `${rule}: ${lineOf(file, line)}`).sort()).toEqual(marked.sort());
}
