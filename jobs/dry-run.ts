import type { Endpoint } from '../agent/model/endpoint.js';
import { type AgentSettings, modelOf } from '../agent/settings.js';
import { cutSteps, linesIn } from '../agent/steps/steps.js';
import { buildCorpus } from '../graders/grader.js';
import { openStore, storeExists } from '../store/open.js';
import type { Policy } from '../store/runs.js';
import { findToolchain } from '../system/toolchain.js';
import { matchWithRun } from './batch/match.js';
import { recipeName } from './batch/recipes.js';
import { planAttempts, type RunRequest } from './plan.js';
import type { DispatchOptions } from './schedule/dispatch.js';

export type DryRun = {
  run: string | null;
  /** Those that would be added, and how many more the run has already. */
  attempts: { corpus: string; agent: string; model: string | null; repeat: number }[];
  existing: number;
  translators: AgentSettings[];
  judge?: Endpoint;
  /** New ones are not made, so they are named without their seed, and `corpora` has their originals. */
  variants?: string[];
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
  const { name, translators, judge, policy } = request;
  const plan = await planAttempts(request, { ...options, isDry: true });
  await using store = name !== undefined && storeExists() ? await openStore() : undefined;
  const missing = store && name ? (await matchWithRun(store, name, plan.attempts)).missing : plan.attempts;
  const attempts = missing.map(({ assignment: { corpus, settings }, repeat }) => {
    return { corpus: corpus.name, agent: settings.agent, model: modelOf(settings), repeat };
  });

  const toolchain = await findToolchain(options);
  const corpora: DryRun['corpora'] = [];
  // Steps and the verdict are a translation's, and a variant's differ little from its original's.
  const isTranslated = translators.some(({ agent }) => agent !== 'predict-output');
  for (const corpus of plan.originals) {
    const { analysis } = await buildCorpus(corpus, toolchain, options.onActivity);
    if (!isTranslated) continue;
    const steps = cutSteps(corpus, analysis).map(({ title, functions, probes }) => ({
      title,
      lines: linesIn(functions),
      probes,
    }));
    const probes = corpus.probes.map((probe) => ({ ...probe, inputs: request.inputs ?? probe.inputs }));
    corpora.push({ name: corpus.name, steps, probes });
  }
  const [existing, variants] = [plan.attempts.length - missing.length, request.variants?.recipes.map(recipeName)];
  return { run: name ?? null, attempts, existing, translators, judge, variants, policy, corpora };
}
