import { type AgentSettings, modelOf } from '../agent/settings.js';
import { cutSteps } from '../agent/steps/steps.js';
import { buildCorpus } from '../graders/grader.js';
import { openStore, storeExists } from '../store/open.js';
import type { Policy } from '../store/runs.js';
import { sum } from '../system/collections.js';
import { findToolchain } from '../system/toolchain.js';
import { matchWithRun } from './batch/match.js';
import { planAttempts, type RunRequest } from './plan.js';
import type { DispatchOptions } from './schedule/dispatch.js';

export type DryRun = {
  run: string | null;
  /** Those that would be added, and how many more the run has already. */
  attempts: { corpus: string; agent: string; model: string | null; repeat: number }[];
  existing: number;
  translators: AgentSettings[];
  policy: Policy;
  corpora: {
    name: string;
    steps: { title: string; lines: number; probes: string[] }[];
    /** What the verdict runs. */
    probes: { name: string; final: boolean; inputs: number }[];
  }[];
};

/** What `run` would do. It refuses what `run` would, but calls no model and stores nothing. */
export async function dryRun(request: RunRequest, options: DispatchOptions): Promise<DryRun> {
  const { name, translators, policy } = request;
  const plan = await planAttempts(request, options);
  await using store = name !== undefined && storeExists() ? await openStore() : undefined;
  const missing = store && name ? (await matchWithRun(store, name, plan.attempts)).missing : plan.attempts;
  const attempts = missing.map(({ assignment: { corpus, settings }, repeat }) => {
    return { corpus: corpus.name, agent: settings.agent, model: modelOf(settings), repeat };
  });

  const toolchain = await findToolchain(options);
  const corpora: DryRun['corpora'] = [];
  for (const corpus of plan.corpora) {
    const { analysis } = await buildCorpus(corpus, toolchain, options.onActivity);
    const steps = cutSteps(corpus, analysis).map(({ title, functions, probes }) => ({
      title,
      lines: sum(functions.map(({ firstLine, lastLine }) => lastLine - firstLine + 1)),
      probes,
    }));
    const probes = corpus.probes.map((probe) => ({ ...probe, inputs: request.inputs ?? probe.inputs }));
    corpora.push({ name: corpus.name, steps, probes });
  }
  return { run: name ?? null, attempts, existing: plan.attempts.length - missing.length, translators, policy, corpora };
}
