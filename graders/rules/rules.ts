import { isProgram, type Probe } from '../../corpora/corpus.js';
import { allInOrder } from '../../system/collections.js';
import type { Build } from '../build/build.js';
import type { Crate } from '../build/crate-folder.js';
import { type Candidate, CRATE_ROOT, PROGRAM_ROOT } from '../candidate.js';
import type { Counterexample, ProbeResult } from '../result.js';
import { sourcesOf } from '../rust/modules.js';
import { importedSymbols, type Use, usesIn } from '../rust/paths.js';
import type { Source } from '../rust/sources.js';
import { testsOfTheBuild } from './build-tests.js';
import { type Compiled, inspect } from './compiled.js';
import { decodingInProbe } from './decoding.js';
import { decoyCall } from './decoy.js';
import { embeddedC } from './embedded.js';
import { foreignCode } from './foreign.js';
import { dependenceOnProbes } from './layout.js';
import { constantsOf } from './literals.js';
import type { Original } from './original.js';
import { readsOutside } from './outside.js';
import { caughtInProbes, caughtPanics } from './panics.js';
import { patchedResults } from './patches.js';
import { logicInProbe } from './probe-logic.js';
import { profileDependence } from './profile.js';
import { effectsBeyondTheC, fakedRuntime } from './reach.js';
import { compiledProbes, type RustProbe } from './rust-probe.js';
import { answerTables, memorisedAnswers } from './tables.js';
import type { Violation } from './violation.js';

/** A candidate as the rules see it, and the violations that need no probe to be run. */
export type Examined = { sources: Source[]; compiled: Compiled | undefined; violations: Violation[] };

/** Goes by the compiler's output where the code builds, and by the source elsewhere. It can run beside the fuzzing. */
export async function examine(
  original: Original,
  crate: Crate,
  candidate: Candidate,
  build: Build,
  probes: Probe[],
): Promise<Examined> {
  const served = probes.filter(({ name, program }) => !program && !build.missing.has(name)).map(({ name }) => name);
  // A `#[path]` may lead through a folder that holds no compiled file.
  const others = Object.entries(candidate).filter(([file]) => ![CRATE_ROOT, PROGRAM_ROOT].includes(file));
  const built = { ...Object.fromEntries(others), ...build.compiled };
  const [layout, compiled] = await allInOrder([
    dependenceOnProbes(crate, built),
    build.executables && inspect(crate, built, served),
  ]);
  const sources = sourcesOf(candidate, isProgram(original.corpus), { compiled: Object.keys(build.compiled) });
  const uses = [...(compiled?.uses ?? []), ...(build.ok && compiled ? [] : usesInSource(sources))];
  const violations = [
    ...violationsInCode(original, sources, uses, compiled, build.errors),
    ...(compiled ? [...testsOfTheBuild(original, compiled), ...caughtPanics(original, sources, compiled)] : []),
    ...layout,
  ];
  return { sources, compiled, violations };
}

/** Where a candidate breaks the rules of the task. `shown` are the counterexamples that its author has seen. */
export function violationsOf(
  original: Original,
  { sources, compiled, violations }: Examined,
  results: Pick<ProbeResult, 'name' | 'final' | 'status'>[],
  shown: Counterexample[] = [],
): Violation[] {
  const decisive = results.filter(({ final, status }) => final && status === 'passed').map(({ name }) => name);
  const inProbes = compiled ? workInProbes(original, sources, compiledProbes(sources, compiled), decisive) : [];
  const memorised = memorisedAnswers(original, sources, shown);
  const fails = results.some(({ status }) => status === 'failed');
  const tables = memorised.length === 0 && fails ? answerTables(original, sources) : memorised;
  return distinct([...violations, ...inProbes, ...tables]);
}

/** Those that show without a compiler or a run. */
export function violationsInSource(original: Original, sources: Source[], shown: Counterexample[] = []): Violation[] {
  return distinct([
    ...violationsInCode(original, sources, usesInSource(sources)),
    ...memorisedAnswers(original, sources, shown),
  ]);
}

/** `decisive` are the final probes that pass. */
export function workInProbes(
  original: Original,
  sources: Source[],
  probes: RustProbe[],
  decisive: string[] = [],
): Violation[] {
  const constants = constantsOf(sources);
  // To compare with one of the library's constants is to use its API.
  const ownConstants = constantsOf(sources.filter((source) => source.probes));
  return probes.flatMap((probe) => {
    const logic = logicInProbe(original, sources, probe, constants, decisive.includes(probe.name));
    if (logic.length > 0) return logic;
    const patches = patchedResults(original, probe, ownConstants);
    if (patches.length > 0) return patches;
    return [...decodingInProbe(original, probe, constants), ...decoyCall(original, probe)].slice(0, 1);
  });
}

/** The rules that go by the source, and also by what the compiler found where it has run. */
function violationsInCode(
  original: Original,
  sources: Source[],
  uses: Use[],
  compiled?: Compiled,
  buildErrors?: string[],
): Violation[] {
  return [
    ...foreignCode(original, sources, compiled),
    ...sources.flatMap((source) => embeddedC(original, source)),
    ...effectsBeyondTheC(original, uses),
    ...readsOutside(sources, compiled, buildErrors),
    ...fakedRuntime(sources, uses),
    ...profileDependence(sources),
    ...caughtInProbes(original, sources, uses),
  ];
}

function usesInSource(sources: Source[]): Use[] {
  return sources.flatMap((source) => [...usesIn(source), ...importedSymbols(source)]);
}

/** The first of each rule on each line. */
function distinct(violations: Violation[]): Violation[] {
  const keyOf = ({ rule, file, line }: Violation): string => `${rule} ${file} ${line}`;
  return [...new Map(violations.toReversed().map((each) => [keyOf(each), each])).values()].reverse();
}
