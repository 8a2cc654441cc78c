import type { Probe } from '../../corpora/corpus.js';
import { uniqueBy } from '../../system/collections.js';
import { EvaluatorError } from '../../system/errors.js';
import { scratchFolder } from '../../system/files.js';
import { type Candidate, PROGRAM_ROOT } from '../candidate.js';
import type { Place } from '../place.js';
import type { Grade } from '../result.js';
import { cargoBuild } from './cargo.js';
import {
  type Crate,
  compiledFiles,
  type Executables,
  executablesOf,
  HARNESS_FILE,
  hasProgram,
} from './crate-folder.js';
import { type Diagnostic, isError } from './diagnostics.js';
import { salvage } from './salvage.js';

export type Build = Grade['build'] & {
  /** Absent where nothing could be saved. */
  executables: Executables | undefined;
  /** The sources that those were made of. */
  compiled: Candidate;
  /** Why the harness lacks a probe, by its name. */
  missing: Map<string, string>;
  unsafe: Place[];
};

const NO_PROGRAM = `the crate has no ${PROGRAM_ROOT} with a "fn main"`;
const NO_MAIN = 'E0601';

const MOST_ROUNDS = 60;
const MOST_ERRORS_KEPT = 20;

/** Builds a candidate as it is, and failing that whatever of it can be salvaged. */
export async function buildCandidate(crate: Crate, original: Candidate, probes: Probe[]): Promise<Build> {
  const build: Build = {
    ok: true,
    errors: [],
    salvaged: [],
    executables: undefined,
    compiled: {},
    missing: new Map(),
    unsafe: [],
  };
  let candidate = original;

  for (let round = 0; round < MOST_ROUNDS; round++) {
    if (!hasProgram(crate, candidate)) {
      for (const { name, program } of probes) if (program) build.missing.set(name, NO_PROGRAM);
    }
    const served = probes.filter(({ name }) => !build.missing.has(name));
    const { ok, diagnostics } = await cargoBuild(crate, candidate, served);
    if (ok) {
      const executables = executablesOf(crate, candidate);
      const files = (await Promise.all(Object.values(executables).map((path) => compiledFiles(crate, path)))).flat();
      const compiled = Object.fromEntries(Object.entries(candidate).filter(([file]) => files.includes(file)));
      return { ...build, executables, compiled, unsafe: unsafePlaces(diagnostics) };
    }

    const errors = diagnostics.filter(isError);
    const missing = missingProbes(errors, served);
    for (const [probe, reason] of missing) build.missing.set(probe, reason);
    if (missing.size > 0) continue;
    // Beside a syntax error, rustc also misses a main that is there.
    if (errors.every(({ code }) => code === NO_MAIN) && hasProgram(crate, candidate)) {
      candidate = Object.fromEntries(Object.entries(candidate).filter(([file]) => file !== PROGRAM_ROOT));
      continue;
    }

    if (build.ok) build.errors = errors.slice(0, MOST_ERRORS_KEPT).map((error) => error.rendered);
    build.ok = false;
    const next = salvage(
      candidate,
      errors.filter(({ code }) => code !== NO_MAIN),
    );
    if (!next) break;
    candidate = next.candidate;
    build.salvaged.push(...next.losses);
  }
  await requireWorkingCargo(crate);
  return build;
}

/** The library built, and the harness could not name these. */
function missingProbes(errors: Diagnostic[], served: Probe[]): Map<string, string> {
  return new Map(
    errors.flatMap(({ location, code, message }): [string, string][] => {
      const probe = location?.file === HARNESS_FILE ? served[location.line - 2]?.name : undefined;
      if (!probe) return [];
      const isAbsent = code === 'E0425' || code === 'E0433';
      return [[probe, `the crate has no "pub fn probes::${probe}(p: &mut Probe)"${isAbsent ? '' : `: ${message}`}`]];
    }),
  );
}

/** Once each, though the library and the program may both compile a file. */
function unsafePlaces(diagnostics: Diagnostic[]): Place[] {
  const found = diagnostics.filter(({ code }) => code === 'unsafe_code');
  const places = found.map(({ location }) => ({ file: location?.file ?? '', line: location?.line ?? 0 }));
  return uniqueBy(places, ({ file, line }) => `${file}:${line}`);
}

/** Before a build that nothing could mend is held against the candidate, an empty one must succeed. */
async function requireWorkingCargo(crate: Crate): Promise<void> {
  using scratch = scratchFolder();
  const { ok, diagnostics } = await cargoBuild({ ...crate, folder: scratch.path }, {}, []);
  if (!ok) throw new EvaluatorError(`cargo cannot build even an empty crate here:\n${diagnostics[0]?.rendered}`);
}
