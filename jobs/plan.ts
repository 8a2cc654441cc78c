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
import type { DispatchOptions } from './schedule/dispatch.js';

/** Every translator on every corpus, `repeats` times. A run with a `name` can be asked for again. */
export type RunRequest = {
  name?: string;
  corpora: string[];
  translators: AgentSettings[];
  judge?: Endpoint;
  repeats: number;
  inputs?: number;
  policy: Policy;
};

export type Plan = { corpora: Corpus[]; attempts: Planned[]; blobs: Packed['blobs'] };

/** Expands a request, and refuses one that could not work. What only workers need is not asked of this machine. */
export async function planAttempts(request: RunRequest, { detach, onActivity }: DispatchOptions): Promise<Plan> {
  const { translators, judge, repeats, inputs, policy } = request;
  if (!detach) requireJudge(request);
  for (const settings of translators) requirePrices(settings, policy);
  const packed: Packed[] = [];
  for (const source of request.corpora) packed.push(await loadPacked(source, onActivity));
  if (request.name !== undefined) requireDistinctNames(packed);

  const blobs = packed.flatMap((each) => each.blobs);
  const assignments: Assignment[] = [];
  for (const { corpus, reference } of packed) {
    for (const settings of translators) {
      const recording = settings.agent === 'replay' ? await readRecording(corpus, settings.recording) : undefined;
      if (!detach) await createAgent(settings, corpus, recording);
      if (recording !== undefined) blobs.push(recording);
      assignments.push({
        corpus: reference,
        settings,
        recording: recording === undefined ? undefined : sha256(recording),
        ...(settings.agent !== 'predict-output' && { inputs, judge }),
      });
    }
  }
  // Repeats come last, so that a run which is cut short still covers its whole matrix.
  const rounds = Array.from({ length: repeats }, (_, index) => index + 1);
  const attempts = rounds.flatMap((repeat) => assignments.map((assignment) => ({ assignment, repeat })));
  return { corpora: packed.map(({ corpus }) => corpus), attempts, blobs };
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
