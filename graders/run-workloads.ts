import type { Workload } from '../corpora/workloads.js';
import { InputError } from '../system/errors.js';
import { scratchFolder } from '../system/files.js';
import type { Fuzzed } from './fuzz/fuzz.js';
import type { Batch } from './fuzz/inputs.js';
import type { Programs } from './fuzz/programs.js';
import { excludedIn } from './fuzz/tally.js';
import type { Grader, OnActivity } from './grader.js';
import { inputsOf } from './speed/inputs.js';

type Options = { isRough?: boolean; onActivity?: OnActivity };

/**
 * Compares a probe that has passed so far on its workloads too, as on any other inputs. Each is one batch, as in a
 * timed run, so what timing would find wrong has failed the probe before.
 */
export async function runWorkloads(
  grader: Grader,
  programs: Programs,
  passed: Fuzzed,
  { isRough, onActivity }: Options,
): Promise<Fuzzed> {
  const workloads = grader.corpus.workloads?.filter(({ probe }) => probe === programs.probe) ?? [];
  using scratch = scratchFolder();
  await using session = grader.workers.openSession(programs);
  let { extra, extraExcluded } = passed;
  for (const workload of workloads) {
    onActivity?.(`comparing ${programs.probe} on the workload ${workload.name}`);
    const batch = await batchOf(grader, workload, scratch.path);
    if (!batch) continue;
    const tally = await session.run('compareBatch', batch);
    extra += tally.inputs;
    extraExcluded += excludedIn(tally);
    if (!tally.failure) continue;
    const { costs } = grader.studyOf(programs.probe).guide;
    const counterexample = await session.run('shrink', { failure: tally.failure, costs, isRough });
    return { ...passed, inputs: passed.inputs + extra, extra: 0, extraExcluded, exhaustive: false, counterexample };
  }
  return { ...passed, extra, extraExcluded };
}

/** A workload that is wrong says nothing of a candidate. `corpus check` and the speed's reason tell of it. */
async function batchOf({ setup }: Grader, workload: Workload, folder: string): Promise<Batch | undefined> {
  try {
    return (await inputsOf(setup, workload, folder)).drawn;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
