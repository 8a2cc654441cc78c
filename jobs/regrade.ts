import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import type { Corpus } from '../corpora/corpus.js';
import type { Machinery } from '../graders/grader.js';
import { putBlobs } from '../store/blobs.js';
import { findAttempts } from '../store/choose.js';
import { ClaimLost, claimAttempt } from '../store/claims.js';
import { findCurated } from '../store/corpora.js';
import type { Assignment } from '../store/events.js';
import { readAssignment } from '../store/log.js';
import { openStore } from '../store/open.js';
import type { Store } from '../store/schema.js';
import { InputError } from '../system/errors.js';
import { loadPacked, requireJudge } from './assignment.js';
import { marksFor } from './attempt.js';
import { type Held, holding } from './hold.js';
import { startMachinery } from './machinery.js';
import { requireRun } from './results.js';
import { packCorpus, unpackCorpus } from './stored-corpus.js';
import { gradeForVerdict } from './verdict.js';
import { startWorker, type WorkOptions } from './worker.js';

export type RegradeOptions = WorkOptions & { attempt?: string; inputs?: number; seed?: number };

type Current = { corpus: Corpus; stored: string };

/** Grades what a run's agents left once more, and returns the run's name. The earlier grades are kept. */
export async function regrade(name: string | undefined, options: RegradeOptions = {}): Promise<string> {
  const run = await requireRun(name, 'grade again', options.attempt);
  await using store = await openStore();
  const chosen = (await findAttempts(store, run, options.attempt)).filter(({ state }) => state === 'graded');
  if (chosen.length === 0) {
    throw new InputError(`${options.attempt ?? run} has no grade yet. To go on: translate-eval resume ${run}`);
  }

  await using machinery = await startMachinery(options);
  const corpora = new Map<string, Current>();
  const planned: ({ id: string } & Partial<Current>)[] = [];
  for (const { id } of chosen) {
    const assignment = await readAssignment(store, id);
    requireJudge(assignment);
    if (assignment.settings.agent === 'predict-output') {
      // The model answered for the C that it was shown, so only the reading of its replies can change.
      planned.push({ id });
      continue;
    }
    const assigned = assignment.corpus.stored;
    const current =
      corpora.get(assigned) ?? (await keep(store, await asItIsNow(store, assignment, machinery, options)));
    corpora.set(assigned, current);
    planned.push({ id, ...current });
  }
  await using worker = await startWorker(store, machinery, run, options);
  worker.onRun?.(run, planned.length);
  for (const { id, corpus, stored } of planned) {
    const claim = await claimAttempt(store, id, worker.heartbeat.worker, ({ isHeld }) => !isHeld);
    if (!claim) throw new InputError(`Another process holds ${id}. Try again when it has ended.`);
    const again = (held: Held): Promise<void> =>
      corpus ? gradeForVerdict(worker, held, corpus, { ...options, stored }) : held.record(marksFor(held.history));
    if (!(await holding(worker, claim, again))) throw new ClaimLost(id);
  }
  return run;
}

async function keep(store: Store, corpus: Corpus): Promise<Current> {
  const { stored, blobs } = packCorpus(corpus);
  await putBlobs(store, blobs);
  return { corpus, stored };
}

/** A variant that the run made is made again only if its original has changed. */
async function asItIsNow(
  store: Store,
  { corpus: { name, source, stored, variant, isDerived }, settings }: Assignment,
  machinery: Machinery,
  options: WorkOptions,
): Promise<Corpus> {
  // What was asked for by name is what a curator has made of that name, whichever folder has it too.
  const isByName = settings.agent === 'submission' || source === name;
  const curated = isByName ? await findCurated(store, name) : undefined;
  if (curated?.state === 'ready') return await unpackCorpus(store, curated.reference.stored);
  if (isAbsolute(source) && !existsSync(source)) {
    options.onNotice?.(`${source} is not on this machine, so the corpus is taken as the attempt had it.`);
    return await unpackCorpus(store, stored);
  }
  const { corpus } = await loadPacked(source, options.onActivity);
  if (!isDerived || !variant) return corpus;
  if (corpus.hash === variant.hash) return await unpackCorpus(store, stored);
  const { checkedVariant } = await import('../authoring/mutate/mutate.js');
  return await checkedVariant(corpus, variant, machinery, options.onActivity);
}
