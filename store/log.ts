import { EvaluatorError } from '../system/errors.js';
import type { Files } from '../system/files.js';
import { sha256 } from '../system/hash.js';
import type { Claim } from './claims.js';
import { putCounterexamples } from './counterexamples.js';
import { type Assignment, type AttemptEvent, assignmentSchema, attemptEventSchema } from './events.js';
import { now, type Store } from './schema.js';
import { type Summary, summarize } from './summary.js';

/** Appends events to an attempt's log and brings its summary up to date, all or nothing. */
export async function appendEvents(store: Store, { attempt, worker }: Claim, events: AttemptEvent[]): Promise<void> {
  await inTransaction(store, async (transaction) => {
    // Writing first takes the lock at once. A transaction that reads first cannot wait for it.
    const row = await transaction
      .updateTable('attempts')
      .set((column) => ({ event_count: column('event_count', '+', events.length) }))
      .where('id', '=', attempt)
      .where('worker', '=', worker)
      .returning(['event_count', 'summary'])
      .executeTakeFirst();
    if (!row)
      throw new EvaluatorError(`Another process has taken ${attempt} over, since this one was silent for long.`);

    let sequence = row.event_count - events.length;
    for (const event of events) {
      const { type, ...data } =
        event.type === 'snapshot' ? { ...event, files: await putFiles(transaction, event.files) } : event;
      const values = { attempt, sequence: sequence++, at: now(), type, data: JSON.stringify(data) };
      await transaction.insertInto('events').values(values).execute();
      if (event.type === 'grade') await putCounterexamples(transaction, event.grade);
    }
    const summary = JSON.stringify(events.reduce(summarize, JSON.parse(row.summary) as Summary));
    await transaction.updateTable('attempts').set({ summary }).where('id', '=', attempt).execute();
  });
}

export async function readAssignment(store: Store, attempt: string): Promise<Assignment> {
  const { data } = await store
    .selectFrom('events')
    .select('data')
    .where('attempt', '=', attempt)
    .where('type', '=', 'assignment')
    .orderBy('sequence', 'desc')
    .executeTakeFirstOrThrow();
  return assignmentSchema.parse(JSON.parse(data));
}

export async function readEvents(store: Store, attempt: string): Promise<AttemptEvent[]> {
  const rows = await store
    .selectFrom('events')
    .selectAll()
    .where('attempt', '=', attempt)
    .orderBy('sequence')
    .execute();
  const contents = new Map<string, string>();
  const events: AttemptEvent[] = [];
  for (const { type, data } of rows) {
    const event = attemptEventSchema.parse({ type, ...JSON.parse(data) });
    events.push(event.type === 'snapshot' ? { ...event, files: await getFiles(store, event.files, contents) } : event);
  }
  return events;
}

function inTransaction(store: Store, work: (transaction: Store) => Promise<void>): Promise<void> {
  return store.isTransaction ? work(store) : store.transaction().execute(work);
}

/** Stores each content once, and returns the hashes in their place. */
async function putFiles(store: Store, files: Files<string>): Promise<Files<string>> {
  const hashes: Record<string, string> = {};
  for (const [path, text] of Object.entries(files)) {
    const hash = sha256(text);
    const blob = { hash, content: Buffer.from(text) };
    await store
      .insertInto('blobs')
      .values(blob)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    hashes[path] = hash;
  }
  return hashes;
}

async function getFiles(store: Store, hashes: Files<string>, known: Map<string, string>): Promise<Files<string>> {
  const files: Record<string, string> = {};
  for (const [path, hash] of Object.entries(hashes)) {
    if (!known.has(hash)) {
      const blob = await store.selectFrom('blobs').select('content').where('hash', '=', hash).executeTakeFirstOrThrow();
      known.set(hash, Buffer.from(blob.content).toString());
    }
    files[path] = known.get(hash) ?? '';
  }
  return files;
}
