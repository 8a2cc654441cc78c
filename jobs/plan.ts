import { createAgent } from '../agent/agents.js';
import type { Endpoint } from '../agent/model/endpoint.js';
import { readRecording } from '../agent/model/replay.js';
import type { AgentSettings } from '../agent/settings.js';
import type { Corpus } from '../corpora/corpus.js';
import type { Planned } from '../store/attempts.js';
import type { Assignment } from '../store/events.js';
import type { Policy } from '../store/runs.js';
import { InputError } from '../system/errors.js';
import { sha256 } from '../system/hash.js';
import { loadPacked, type Packed, requireJudge, requirePrices } from './assignment.js';
import type { Variants } from './batch/recipes.js';
import type { DispatchOptions } from './schedule/dispatch.js';

/** Every translator on every corpus or its variants, `repeats` times. A run with a `name` can be asked for again. */
export type RunRequest = {
  name?: string;
  corpora: string[];
  variants?: Variants;
  translators: AgentSettings[];
  judge?: Endpoint;
  repeats: number;
  inputs?: number;
  policy: Policy;
};

export type Plan = { originals: Corpus[]; attempts: Planned[]; blobs: Packed['blobs'] };

/** `turns` is a replay's recording. That of an original serves its variants, which behave as it does. */
type Assignee = { settings: AgentSettings; turns?: string };

/** Expands a request, and refuses one that could not work. What only workers need is not asked of this machine. */
export async function planAttempts(request: RunRequest, options: DispatchOptions & { isDry?: boolean }): Promise<Plan> {
  const { name, translators, variants, judge, repeats, inputs, policy } = request;
  if (!options.detach) requireJudge(request);
  for (const settings of translators) requirePrices(settings, policy);
  const originals: Packed[] = [];
  for (const source of request.corpora) originals.push(await loadPacked(source, options.onActivity));
  if (name !== undefined) requireDistinctNames(originals);
  // Before the variants, which take long to check.
  const assignees: Assignee[][] = [];
  for (const { corpus } of originals) assignees.push(await assigneesOn(corpus, translators, options));

  const families = variants
    ? await (await import('./batch/variants.js')).variantsOf(originals, { ...variants, run: name }, options)
    : originals.map((original) => [original]);
  const packed = families.flat();
  if (name !== undefined) requireDistinctNames(packed);
  const blobs = [...packed.flatMap(({ blobs }) => blobs), ...assignees.flat().flatMap(({ turns }) => turns ?? [])];
  const assignments = families.flatMap((family, index) =>
    family.flatMap(({ reference }) =>
      (assignees[index] ?? []).map(
        ({ settings, turns }): Assignment => ({
          corpus: reference,
          settings,
          recording: turns === undefined ? undefined : sha256(turns),
          ...(settings.agent !== 'predict-output' && { inputs, judge }),
        }),
      ),
    ),
  );
  // Repeats come last, so that a run which is cut short still covers its whole matrix.
  const rounds = Array.from({ length: repeats }, (_, index) => index + 1);
  const attempts = rounds.flatMap((repeat) => assignments.map((assignment) => ({ assignment, repeat })));
  return { originals: originals.map(({ corpus }) => corpus), attempts, blobs };
}

async function assigneesOn(corpus: Corpus, all: AgentSettings[], { detach }: DispatchOptions): Promise<Assignee[]> {
  const assignees: Assignee[] = [];
  for (const settings of all) {
    const turns = settings.agent === 'replay' ? await readRecording(corpus, settings.recording) : undefined;
    if (!detach) await createAgent(settings, corpus, turns);
    assignees.push({ settings, turns });
  }
  return assignees;
}

function requireDistinctNames(packed: Packed[]): void {
  const sources = new Map<string, string>();
  for (const { name, source } of packed.map(({ reference }) => reference)) {
    const other = sources.get(name);
    if (other)
      throw new InputError(`${other} and ${source} are both named ${name}, so their results could not be told apart.`);
    sources.set(name, source);
  }
}
