import { existsSync } from 'node:fs';
import { createAgent } from '../agent/agents.js';
import { keyFor } from '../agent/model/key.js';
import type { AgentSettings } from '../agent/settings.js';
import type { Agent } from '../agent/task.js';
import { catalogNames, corpusSource } from '../corpora/catalog.js';
import { type Corpus, loadCorpus } from '../corpora/corpus.js';
import { DIFFICULTIES } from '../corpora/manifest.js';
import type { OnActivity } from '../graders/grader.js';
import { getBlob } from '../store/blobs.js';
import { findCurated } from '../store/corpora.js';
import { type Assignment, assignmentSchema } from '../store/events.js';
import { openStore, storeExists } from '../store/open.js';
import { patiently } from '../store/patience.js';
import type { Store } from '../store/schema.js';
import { InputError } from '../system/errors.js';
import { hashOf } from '../system/hash.js';
import { packCorpus, unpackCorpus } from './stored-corpus.js';

/** A corpus, what an assignment says of it, and the blobs that must be stored for that. */
export type Packed = { corpus: Corpus; reference: Assignment['corpus']; blobs: (string | Uint8Array)[] };

export async function loadPacked(nameOrPath: string, onActivity?: OnActivity): Promise<Packed> {
  const curated = await loadCurated(nameOrPath);
  return curated ?? packedFrom(await loadCorpus(nameOrPath, { onActivity }), corpusSource(nameOrPath));
}

/** The latest version of what a curator added or gave seeds to. It wins over the catalog's, but not over a folder. */
export async function loadCurated(name: string): Promise<Packed | undefined> {
  if ((existsSync(name) && !catalogNames().includes(name)) || !storeExists()) return undefined;
  await using store = await openStore();
  const curated = await findCurated(store, name);
  return curated?.state === 'ready' ? await unpacked(store, curated.reference) : undefined;
}

/** The store has its blobs already. */
export async function unpacked(store: Store, reference: Packed['reference']): Promise<Packed> {
  const difficulty = DIFFICULTIES.find((each) => each === reference.difficulty);
  return { corpus: { ...(await unpackCorpus(store, reference.stored)), difficulty }, reference, blobs: [] };
}

export function packedFrom(corpus: Corpus, source: string): Packed {
  const { stored, blobs } = packCorpus(corpus);
  return {
    corpus,
    reference: {
      name: corpus.name,
      source,
      hash: corpus.hash,
      stored,
      released: corpus.released,
      difficulty: corpus.difficulty,
      workloads: corpus.workloads?.length,
      variant: corpus.variant,
    },
    blobs,
  };
}

export async function agentFor(store: Store, { settings, recording }: Assignment, corpus: Corpus): Promise<Agent> {
  const turns = recording === undefined ? undefined : await patiently(() => getBlob(store, recording));
  return await createAgent(settings, corpus, turns?.toString());
}

/** Throws if this machine lacks what the agent needs, such as its key. */
export async function requireAgent(store: Store, assignment: Assignment): Promise<void> {
  await agentFor(store, assignment, await unpackCorpus(store, assignment.corpus.stored));
}

/** Throws if this machine lacks the judge's key, which would otherwise be missed only after an hour's work. */
export function requireJudge({ judge }: Pick<Assignment, 'judge'>): void {
  if (judge) keyFor(judge);
}

export function requirePrices(settings: AgentSettings, { maxCost }: { maxCost?: number }): void {
  if (!('endpoint' in settings) || settings.endpoint.prices) return;
  const { attempt, step } = settings.limits;
  if ((attempt.cost ?? step.cost ?? maxCost) === undefined) return;
  throw new InputError(
    `A limit on cost needs the prices of ${settings.endpoint.name}. Give it "prices" in the models file.`,
  );
}

/** Parsing puts the keys in one order. */
export function hashOfAssignment(assignment: Assignment): string {
  return hashOf(assignmentSchema.parse(assignment));
}
