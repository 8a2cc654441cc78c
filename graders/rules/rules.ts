import { isProgram, type Probe } from '../../corpora/corpus.js';
import { allInOrder } from '../../system/collections.js';
import type { Build } from '../build/build.js';
import type { Crate } from '../build/cargo.js';
import type { Candidate } from '../candidate.js';
import { importedSymbols, usesIn } from '../rust/paths.js';
import { type Source, sourcesOf } from '../rust/sources.js';
import { inspect } from './compiled.js';
import { foreignCode } from './foreign.js';
import { dependenceOnProbes } from './layout.js';
import type { Original } from './original.js';
import { readsOutside } from './outside.js';
import { caughtInProbes, caughtPanics, overflowTests } from './panics.js';
import { effectsBeyondTheC, fakedRuntime } from './reach.js';
import type { Violation } from './violation.js';

/** Where a candidate breaks the rules of the task. The compiler speaks for what builds, and the source for the rest. */
export async function violationsOf(
  original: Original,
  crate: Crate,
  candidate: Candidate,
  build: Build,
  probes: Probe[],
): Promise<Violation[]> {
  const served = probes.filter(({ name, program }) => !program && !build.missing.has(name)).map(({ name }) => name);
  const [layout, compiled] = await allInOrder([
    dependenceOnProbes(crate, build.compiled),
    build.executables && inspect(crate, build.compiled, served),
  ]);
  const sources = sourcesOf(candidate, isProgram(original.corpus), Object.keys(build.compiled));
  const uses = compiled?.uses ?? [];
  return distinct([
    ...(build.ok && compiled ? [] : violationsInSource(original, sources)),
    ...foreignCode(original, sources, compiled),
    ...effectsBeyondTheC(original, uses),
    ...readsOutside(sources, compiled, build.errors),
    ...fakedRuntime(sources, uses),
    ...(compiled ? [...overflowTests(compiled), ...caughtPanics(original, sources, compiled)] : []),
    ...layout,
  ]);
}

/** Those that show without a compiler. */
export function violationsInSource(original: Original, sources: Source[]): Violation[] {
  const uses = sources.flatMap((source) => [...usesIn(source), ...importedSymbols(source)]);
  return distinct([
    ...foreignCode(original, sources),
    ...effectsBeyondTheC(original, uses),
    ...readsOutside(sources),
    ...fakedRuntime(sources, uses),
    ...caughtInProbes(original, sources, uses),
  ]);
}

/** The first of each rule on each line. */
function distinct(violations: Violation[]): Violation[] {
  const keyOf = ({ rule, file, line }: Violation): string => `${rule} ${file} ${line}`;
  return [...new Map(violations.toReversed().map((each) => [keyOf(each), each])).values()].reverse();
}
