import { sum } from '../../system/collections.js';
import type { Check, Coverage, Covered } from '../check/report.js';
import type { ProjectFunction } from './api/functions.js';
import type { Draft } from './corpus-folder.js';
import type { Made, Reasons } from './probes.js';
import type { Sources } from './sources/sources.js';
import type { LeftOut } from './sources/units.js';
import { isReached, type Vetted } from './vet.js';

/** What `corpus add --json` prints. */
export type Added = {
  corpus: string;
  out: string;
  buildSystem: Sources['buildSystem'];
  /** Null where the C was copied. */
  pinned: { url: string; ref: string } | null;
  files: string[];
  generated: string[];
  leftOut: LeftOut[];
  notes: string[];
  probes: {
    name: string;
    final: boolean;
    program: boolean;
    inputs: number;
    author: Made['author'];
    functions: string[];
  }[];
  /** `reached` where a probe of another function runs it. */
  unprobed: { function: string; file: string; reason: string; reached: boolean }[];
  /** `probed` is of the lines of the probed functions and all that they may call. */
  coverage: Pick<Coverage, 'lines' | 'branches'> & { probed: Covered };
  /** `failure` is its endpoint's. */
  model: { name: string; calls: number; failure: string | null } | null;
  check: Check;
};

export type Outcome = { draft: Draft; targets: ProjectFunction[]; made: Made[]; reasons: Reasons; vetted: Vetted };

export function reportOf(
  { draft, targets, made, reasons, vetted }: Outcome,
  { out, model }: Pick<Added, 'out' | 'model'>,
): Added {
  const { buildSystem, files, generated, leftOut, notes } = draft.sources;
  const { check } = vetted;
  const probed = made.flatMap((each) => each.targets);
  const needed = new Set(probed.flatMap(({ reaches }) => reaches.map(({ name }) => name)));
  const inScope = vetted.functions.filter(({ name }) => needed.has(name));
  return {
    corpus: draft.name,
    out,
    buildSystem,
    pinned: draft.git ?? null,
    files: Object.keys(files),
    generated: Object.keys(generated),
    leftOut,
    notes,
    probes: made.map(({ probe: { name, program = false, inputs }, author, targets }, index) => ({
      name,
      final: check.probes[index]?.final ?? true,
      program,
      inputs,
      author,
      functions: targets.map((target) => target.name),
    })),
    unprobed: targets
      .filter((target) => !probed.includes(target))
      .map((target) => ({
        function: target.name,
        file: target.file,
        reason: reasons.get(target) ?? '',
        reached: isReached(vetted, target),
      })),
    coverage: {
      lines: check.coverage.lines,
      branches: check.coverage.branches,
      probed: {
        reached: sum(inScope.map(({ reached }) => reached.length)),
        total: sum(inScope.map(({ lines }) => lines.length)),
      },
    },
    model,
    check,
  };
}
