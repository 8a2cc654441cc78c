import type { Probe } from '../../corpora/corpus.js';
import { scratchFolder } from '../../system/files.js';
import type { Executables } from '../build/crate-folder.js';
import type { Fuzzing } from '../fuzz/fuzz.js';
import { type Material, readMaterial, saveMaterial } from '../fuzz/material.js';
import type { Plan } from '../fuzz/plan.js';
import { programsFor } from '../fuzz/programs.js';
import { type Dictionary, isEmpty, merge, without } from '../mine/dictionary.js';
import { budgetFor } from './budget.js';
import { type Project, withoutRepeats } from './pool.js';

export type Target = {
  /** What is mined from the Rust. */
  dictionary: Dictionary;
  /** Those that libFuzzer can explore, if the candidate is to be explored. */
  executables: Executables | undefined;
  /** Where the material may be kept while it is in use. */
  folder: string;
};

/** The C's answers to aimed inputs serve no other candidate, so there are few. */
const AIMED = { share: 1 / 4, work: 3e8 };

/** Inputs for what only the Rust has: its own constants, and its own branches. */
export async function aimAt(
  project: Project,
  probe: Probe,
  plan: Plan,
  target: Target,
): ReturnType<Required<Fuzzing>['aim']> {
  const known = await readMaterial(plan.guide.material);
  const novel = without(target.dictionary, known);
  const start: Material = { ...known, ...merge(known, novel, novel) };
  const finds = target.executables ? await exploreRust(project, probe, plan, start, target) : [];
  if (finds.length === 0 && isEmpty(novel)) return undefined;

  const pool = [...finds, ...known.pool];
  const material = await saveMaterial(target.folder, { ...start, pool, favoured: finds.length });
  const count = Math.ceil(Math.min(plan.count * AIMED.share, AIMED.work / (plan.guide.costs[0] ?? 1)));
  const guide = { ...plan.guide, material, poolSize: pool.length };
  return { finds: finds.length, plan: { ...plan, guide, count, label: `${plan.label} aimed`, isThrifty: true } };
}

async function exploreRust(
  project: Project,
  probe: Probe,
  plan: Plan,
  start: Material,
  target: Target,
): Promise<Uint8Array[]> {
  using finds = scratchFolder();
  const { harness: candidate, program } = target.executables ?? {};
  const programs = programsFor(project.setup, probe.name, { candidate, program, findsFolder: finds.path });
  await using session = project.workers.openSession(programs);
  const { kept, fatal } = await session.run('explore', {
    ...budgetFor('rust', probe, plan.count),
    material: await saveMaterial(target.folder, start),
    poolSize: start.pool.length,
    folder: finds.path,
    seed: plan.seed,
  });
  return withoutRepeats([...start.pool, ...fatal, ...kept]).slice(start.pool.length);
}
