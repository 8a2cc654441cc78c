import { amendAttempt } from '../../store/attempts.js';
import { type Standing, standingOf } from '../../store/claims.js';
import { findCurated } from '../../store/corpora.js';
import { dueIn } from '../../store/schedule.js';
import { changeSubmission, dueSubmissions, type Open } from '../../store/submissions.js';
import { InputError, messageOf } from '../../system/errors.js';
import { inChild } from '../background/in-child.js';
import type { Line } from '../background/line.js';
import { hasTriesLeft } from '../schedule/advance.js';
import { RETRIES } from './enter.js';

const RETRY_MS = { first: 1000, factor: 4 };

/** The submissions whose corpus was not at hand when they came. */
export const entering: Line<Open> = {
  atOnce: 2,
  nameOf: ({ corpus }) => `loading ${corpus} for a submission`,
  async next({ store }, busy) {
    for (const each of await dueSubmissions(store)) {
      if (each.attempt !== null || busy.some(({ corpus }) => corpus === each.corpus)) continue;
      if ((await findCurated(store, each.corpus))?.state !== 'checking') return each;
    }
    return undefined;
  },
  work: ({ closing }, { corpus }) => inChild('enterWaiting', corpus, closing),
  async onFailure({ store }, { id, failures }, error) {
    const isRetried = failures < RETRIES && !(error instanceof InputError);
    await changeSubmission(
      store,
      id,
      isRetried ? { failures: failures + 1, due_at: after(failures) } : { crate: null },
    );
  },
};

/** Each has a process of its own, so that one which brings the grader down takes no other with it. */
export const grading: Line<Open & { attempt: string }> = {
  atOnce: 2,
  nameOf: ({ attempt }) => `grading ${attempt}`,
  async next({ store }, busy) {
    const due = (await dueSubmissions(store)).filter(({ id }) => !busy.some((each) => each.id === id));
    // Whoever is being served waits behind the others.
    const turnOf = ({ submitter }: Open): number => Number(busy.some((each) => each.submitter === submitter));
    for (const { attempt, ...rest } of due.sort((a, b) => turnOf(a) - turnOf(b)))
      if (attempt !== null && isFree(await standingOf(store, attempt))) return { attempt, ...rest };
    return undefined;
  },
  work: ({ closing }, { attempt }) => inChild('gradeSubmission', attempt, closing),
  async onFailure({ store }, { id, attempt }, error) {
    await changeSubmission(store, id, { due_at: after((await standingOf(store, attempt)).failures) });
    const isRetried = await hasTriesLeft(store, attempt);
    await amendAttempt(store, attempt, { type: 'error', message: messageOf(error), isRetried }, isFree);
  },
};

function isFree(standing: Standing): boolean {
  return dueIn(standing) !== undefined && !standing.isHeld;
}

function after(failures: number): string {
  return new Date(Date.now() + RETRY_MS.first * RETRY_MS.factor ** failures).toISOString();
}
