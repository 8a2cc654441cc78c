import type { SelectQueryBuilder } from 'kysely';
import type { Grade } from '../graders/result.js';
import { SUBMISSIONS_RUN } from './runs.js';
import { now, type Store, type Tables } from './schema.js';
import type { Summary } from './summary.js';

export type Submission = Tables['submissions'];

/** `summary` is that of its attempt. */
export type Tracked = Omit<Submission, 'crate' | 'failures' | 'due_at'> & { isGivenUp: boolean; summary?: Summary };

/** One that has yet to be graded. */
export type Open = Pick<Submission, 'id' | 'submitter' | 'corpus' | 'attempt' | 'failures' | 'due_at'>;

/** Stores a submission unless `vet` throws. No other is stored between the two, by any process. */
export async function addSubmission(
  store: Store,
  submission: Submission,
  vet: (transaction: Store) => Promise<void>,
): Promise<void> {
  await store.transaction().execute(async (transaction) => {
    // Writing this row locks it.
    await transaction
      .insertInto('settings')
      .values({ name: 'last-submission', value: submission.id })
      .onConflict((conflict) => conflict.column('name').doUpdateSet({ value: submission.id }))
      .execute();
    await vet(transaction);
    await transaction.insertInto('submissions').values(submission).execute();
  });
}

export function readSubmission(store: Store, id: string): Promise<Submission> {
  return store.selectFrom('submissions').selectAll().where('id', '=', id).executeTakeFirstOrThrow();
}

export async function changeSubmission(store: Store, id: string, changes: Partial<Submission>): Promise<void> {
  await store.updateTable('submissions').set(changes).where('id', '=', id).execute();
}

/** Oldest first. */
export function openSubmissions(store: Store): Promise<Open[]> {
  const unfinished = store
    .selectFrom('attempts')
    .select('id')
    .where('run', '=', SUBMISSIONS_RUN)
    .where('state', 'in', ['planned', 'running']);
  return store
    .selectFrom('submissions')
    .select(['id', 'submitter', 'corpus', 'attempt', 'failures', 'due_at'])
    .where((where) =>
      where.or([where('attempt', 'in', unfinished), where('attempt', 'is', null).and('crate', 'is not', null)]),
    )
    .orderBy('created_at')
    .execute();
}

export async function dueSubmissions(store: Store): Promise<Open[]> {
  return (await openSubmissions(store)).filter(({ due_at }) => due_at <= now());
}

/** When a submitter made their `nth` latest, if they have made so many. */
export async function timeOfNthLatest(store: Store, submitter: string, nth: number): Promise<string | undefined> {
  const latest = ownOf(store, submitter).select('created_at').orderBy('created_at', 'desc');
  return (
    await latest
      .limit(1)
      .offset(nth - 1)
      .executeTakeFirst()
  )?.created_at;
}

/** A submitter's own, the latest first. `total` is of all pages. */
export async function listSubmissions(
  store: Store,
  submitter: string,
  { offset, limit }: { offset: number; limit: number },
): Promise<{ total: number; submissions: Tracked[] }> {
  const own = ownOf(store, submitter);
  const { total } = await own.select(({ fn }) => fn.countAll().as('total')).executeTakeFirstOrThrow();
  const page = own.orderBy('created_at', 'desc').orderBy('id').limit(limit).offset(offset);
  return { total: Number(total), submissions: await tracked(page) };
}

export async function findSubmission(store: Store, submitter: string, id: string): Promise<Tracked | undefined> {
  return (await tracked(ownOf(store, submitter).where('id', '=', id)))[0];
}

/** The latest from practice, and the latest for the verdict. */
export async function gradesOf(store: Store, attempt: string): Promise<{ practice?: Grade; final?: Grade }> {
  const events = store.selectFrom('events').select('data').where('attempt', '=', attempt).where('type', '=', 'grade');
  const rows = await events.orderBy('sequence').execute();
  const grades = rows.map(({ data }) => JSON.parse(data) as { grade: Grade; provisional: boolean });
  return Object.fromEntries(grades.map(({ grade, provisional }) => [provisional ? 'practice' : 'final', grade]));
}

type Query = SelectQueryBuilder<Tables, 'submissions', object>;

function ownOf(store: Store, submitter: string): Query {
  return store.selectFrom('submissions').where('submitter', '=', submitter);
}

async function tracked(query: Query): Promise<Tracked[]> {
  const rows = await query
    .leftJoin('summaries', 'summaries.attempt', 'submissions.attempt')
    .select(['id', 'submitter', 'label', 'corpus', 'ignored', 'created_at', 'submissions.attempt', 'summary'])
    .select((column) => column('crate', 'is not', null).as('hasCrate'))
    .execute();
  return rows.map(({ summary, hasCrate, ...row }) => ({
    ...row,
    isGivenUp: row.attempt === null && !hasCrate,
    summary: summary === null ? undefined : JSON.parse(summary),
  }));
}
