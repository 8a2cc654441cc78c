import { analyse } from '../../corpora/analysis/analyse.js';
import type { CFunction } from '../../corpora/analysis/link.js';
import { stage } from '../../corpora/compile.js';
import type { Machinery, OnActivity } from '../../graders/grader.js';
import { checkCorpus } from '../check/check.js';
import type { Check, CheckedProbe } from '../check/report.js';
import type { Draft } from './corpus-folder.js';
import { bundleInto } from './plain/arrange.js';
import { type Made, type Reasons, withProbes } from './probes.js';
import { loadDraft } from './staging.js';

/** A check, and for each of the project's functions the lines that the final probes reach. */
export type Vetted = { check: Check; functions: (CFunction & { reached: number[] })[] };

/** So few that exploring takes its least budget. */
const INPUTS_OF_A_TRIAL = 1000;

/** Checks the probes together, and drops those that fail until the rest are fit. There is no check of none. */
export async function keepFit(
  draft: Draft,
  { made, reasons }: { made: Made[]; reasons: Reasons },
  machinery: Machinery,
  onActivity?: OnActivity,
): Promise<{ made: Made[]; vetted?: Vetted }> {
  if (made.length === 0) return { made };
  const vetted = await vet(withProbes(draft, made), machinery, onActivity);
  if (vetted.check.fit) return { made, vetted };

  const failures = vetted.check.probes.map(failureOf);
  let left = made.filter((_, index) => !failures[index]);
  for (const [index, { targets, bundle }] of made.entries()) {
    if (!failures[index]) continue;
    for (const target of targets) reasons.set(target, `its probe was dropped: ${failures[index]}`);
    // Only one of its functions may be to blame.
    if (bundle && bundle.members.length > 1)
      left = bundleInto(
        left,
        bundle.members.map((member) => ({ ...bundle, members: [member] })),
      );
  }
  return keepFit(draft, { made: left, reasons }, machinery, onActivity);
}

/** A quick check of one probe by itself. C that does not build is an `InputError`. */
export function vetAlone(draft: Draft, made: Made, machinery: Machinery): Promise<Vetted> {
  return vet(withProbes(draft, [{ ...made, probe: { ...made.probe, inputs: INPUTS_OF_A_TRIAL } }]), machinery);
}

/** Without the advice that follows it, which is for someone who writes a probe. */
export function failureOf({ findings }: CheckedProbe): string | undefined {
  return findings.find(({ level }) => level === 'failure')?.message.split('. ')[0];
}

export function isReached({ functions }: Vetted, target: { name: string; file: string }): boolean {
  return functions.some(
    ({ name, file, reached }) => name === target.name && file === target.file && reached.length > 0,
  );
}

async function vet(draft: Draft, machinery: Machinery, onActivity?: OnActivity): Promise<Vetted> {
  const corpus = await loadDraft(draft);
  const check = await checkCorpus(corpus, machinery, onActivity);
  const { functions } = await analyse(await stage(corpus, machinery.toolchain));
  const reachedOf = ({ name, file, lines }: CFunction): number[] => {
    const gap = check.coverage.files
      .find((each) => each.file === file)
      ?.unreached.find((each) => each.function === name);
    const missed = [...(gap?.lines ?? []), ...(gap?.onlyExcluded ?? [])];
    return lines.filter((line) => !missed.some(([first, last]) => first <= line && line <= last));
  };
  return {
    check,
    functions: functions
      .filter(({ role }) => role === 'project')
      .map((each) => ({ ...each, reached: reachedOf(each) })),
  };
}
