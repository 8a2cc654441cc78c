import { addAttempts, amendAttempt, countAttemptsLike } from '../../store/attempts.js';
import type { Reference } from '../../store/corpora.js';
import { DEFAULT_POLICY, planRun, restartRun, SUBMISSIONS_RUN } from '../../store/runs.js';
import type { Store } from '../../store/schema.js';
import { changeSubmission, readSubmission } from '../../store/submissions.js';

/** How often a submission is tried again after a fault of ours. */
export const RETRIES = 2;

/** Makes a submission an attempt on this version of its corpus, unless it is one already. */
export function enter(store: Store, id: string, corpus: Reference): Promise<void> {
  return planRun(store, SUBMISSIONS_RUN, async (transaction, run) => {
    const { submitter, label, crate } = await readSubmission(transaction, id);
    if (crate === null) return;
    const settings = { agent: 'submission', label: label === null ? submitter : `${submitter}/${label}` } as const;
    const repeat = 1 + (await countAttemptsLike(transaction, { run, corpus: corpus.name, model: settings.label }));
    const [attempt = ''] = await addAttempts(transaction, run, [{ assignment: { corpus, settings }, repeat }]);
    await amendAttempt(transaction, attempt, { type: 'snapshot', files: JSON.parse(crate) }, () => true);
    await changeSubmission(transaction, id, { attempt, crate: null });
    await restartRun(transaction, run, { ...DEFAULT_POLICY, retries: RETRIES });
  });
}
