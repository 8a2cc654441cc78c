import { EvaluatorError } from '../../system/errors.js';
import { scratchFolder } from '../../system/files.js';
import type { Candidate } from '../candidate.js';
import type { Grade, Place } from '../result.js';
import { type Crate, cargoBuild, compiledFiles, HARNESS_FILE, harnessOf } from './cargo.js';
import { type Diagnostic, isError } from './diagnostics.js';
import { salvage } from './salvage.js';

export type Build = Grade['build'] & {
  /** Absent where nothing could be saved. */
  harness: string | undefined;
  /** The sources that the harness was made of. */
  compiled: Candidate;
  /** Why the harness lacks a probe, by its name. */
  missing: Map<string, string>;
  unsafe: Place[];
};

const MOST_ROUNDS = 60;
const MOST_ERRORS_KEPT = 20;

/** Builds a candidate as it is, and failing that whatever of it can be salvaged. */
export async function buildCandidate(crate: Crate, original: Candidate, probes: string[]): Promise<Build> {
  const build: Build = {
    ok: true,
    errors: [],
    salvaged: [],
    harness: undefined,
    compiled: {},
    missing: new Map(),
    unsafe: [],
  };
  let candidate = original;

  for (let round = 0; round < MOST_ROUNDS; round++) {
    const served = probes.filter((probe) => !build.missing.has(probe));
    const { ok, diagnostics } = await cargoBuild(crate, candidate, served);
    if (ok) {
      const files = await compiledFiles(crate);
      const compiled = Object.fromEntries(Object.entries(candidate).filter(([file]) => files.includes(file)));
      return { ...build, harness: harnessOf(crate), compiled, unsafe: unsafePlaces(diagnostics) };
    }

    const errors = diagnostics.filter(isError);
    const missing = missingProbes(errors, served);
    for (const [probe, reason] of missing) build.missing.set(probe, reason);
    if (missing.size > 0) continue;

    if (build.ok) build.errors = errors.slice(0, MOST_ERRORS_KEPT).map((error) => error.rendered);
    build.ok = false;
    const next = salvage(candidate, errors);
    if (!next) break;
    candidate = next.candidate;
    build.salvaged.push(...next.losses);
  }
  await requireWorkingCargo(crate);
  return build;
}

/** The library built, and the harness could not name these. */
function missingProbes(errors: Diagnostic[], served: string[]): Map<string, string> {
  return new Map(
    errors.flatMap(({ location, code, message }): [string, string][] => {
      const probe = location?.file === HARNESS_FILE ? served[location.line - 2] : undefined;
      if (!probe) return [];
      const isAbsent = code === 'E0425' || code === 'E0433';
      return [[probe, `the crate has no "pub fn probes::${probe}(p: &mut Probe)"${isAbsent ? '' : `: ${message}`}`]];
    }),
  );
}

function unsafePlaces(diagnostics: Diagnostic[]): Place[] {
  return diagnostics
    .filter(({ code }) => code === 'unsafe_code')
    .map(({ location }) => ({ file: location?.file ?? '', line: location?.line ?? 0 }));
}

/** Before a build that nothing could mend is held against the candidate, an empty one must succeed. */
async function requireWorkingCargo(crate: Crate): Promise<void> {
  using scratch = scratchFolder();
  const { ok, diagnostics } = await cargoBuild({ ...crate, folder: scratch.path }, {}, []);
  if (!ok) throw new EvaluatorError(`cargo cannot build even an empty crate here:\n${diagnostics[0]?.rendered}`);
}
