import { standingOf } from '../../store/claims.js';
import { SUBMISSIONS_RUN } from '../../store/runs.js';
import { dueIn } from '../../store/schedule.js';
import type { Store } from '../../store/schema.js';
import { startMachinery } from '../machinery.js';
import { workLocally } from '../schedule/locally.js';
import { startWorker } from '../worker.js';

/** Sees a submission's attempt through, from wherever its log ends. */
export async function gradeSubmission(store: Store, attempt: string): Promise<void> {
  const lane = dueIn(await standingOf(store, attempt));
  if (lane === undefined) return;
  await using machinery = await startMachinery({});
  await using worker = await startWorker(store, machinery, SUBMISSIONS_RUN, {});
  await workLocally(worker, SUBMISSIONS_RUN, [{ id: attempt, lane }]);
}
