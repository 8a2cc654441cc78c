import { buildCorpus } from '../graders/grader.js';
import { checkSanitizers } from '../graders/oracle/canary.js';
import { addAttempts } from '../store/attempts.js';
import { putBlobs } from '../store/blobs.js';
import { openStore } from '../store/open.js';
import { planRun, restartRun } from '../store/runs.js';
import { setPostponed } from '../store/schedule.js';
import { matchWithRun } from './batch/match.js';
import { startMachinery } from './machinery.js';
import { planAttempts, type RunRequest } from './plan.js';
import { reopen } from './reopen.js';
import { type DispatchOptions, dispatch, requireWorkers } from './schedule/dispatch.js';

/**
 * Sees a request's attempts through, and returns the name of their run. If that run exists, only what it lacks is done.
 * Bad input is refused before anything is stored.
 */
export async function run(request: RunRequest, options: DispatchOptions = {}): Promise<string> {
  requireWorkers(options);
  const plan = await planAttempts(request, options);
  await using machinery = options.detach ? undefined : await startMachinery(options);
  if (machinery) {
    for (const corpus of plan.originals) await buildCorpus(corpus, machinery.toolchain, options.onActivity);
    await checkSanitizers(machinery.toolchain);
  }

  await using store = await openStore();
  const name = await planRun(store, request.name, async (transaction, run) => {
    const { missing, found, dropped } = await matchWithRun(transaction, run, plan.attempts);
    await putBlobs(transaction, plan.blobs);
    for (const each of found) await reopen(transaction, each, { cancelled: false });
    for (const { id } of dropped.filter(({ state }) => state !== 'graded'))
      await setPostponed(transaction, id, 'not-in-batch');
    await addAttempts(transaction, run, missing);
    await restartRun(transaction, run, request.policy);
    return run;
  });
  await dispatch(store, name, machinery, options);
  return name;
}
