import { cutSteps } from '../agent/steps/steps.js';
import { buildCorpus } from '../graders/grader.js';
import type { Assignment } from '../store/events.js';
import { sum } from '../system/collections.js';
import { findToolchain } from '../system/toolchain.js';
import { planAttempts, type RunRequest } from './run.js';
import type { WorkOptions } from './worker.js';

export type PlannedAttempt = Assignment & {
  steps: { title: string; lines: number; probes: string[] }[];
  /** What the verdict runs. */
  probes: { name: string; final: boolean; inputs: number }[];
};

/** What `run` would do. It refuses what `run` would, but calls no model and stores nothing. */
export async function dryRun(request: RunRequest, { sandbox, onActivity }: WorkOptions): Promise<PlannedAttempt[]> {
  const planned = await planAttempts(request, onActivity);
  const toolchain = await findToolchain({ sandbox });
  const attempts: PlannedAttempt[] = [];
  for (const { corpus, assignment } of planned) {
    const { analysis } = await buildCorpus(corpus, toolchain, onActivity);
    const steps = cutSteps(corpus, analysis).map(({ title, functions, probes }) => ({
      title,
      lines: sum(functions.map(({ firstLine, lastLine }) => lastLine - firstLine + 1)),
      probes,
    }));
    const probes = corpus.probes.map((probe) => ({ ...probe, inputs: request.inputs ?? probe.inputs }));
    attempts.push({ ...assignment, steps, probes });
  }
  return attempts;
}
