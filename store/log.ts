import { randomUUID } from 'node:crypto';
import type { Grade } from '../graders/result.js';
import type { Files } from '../system/files.js';
import { sha256 } from '../system/hash.js';
import { getBlob, putBlobs } from './blobs.js';
import { type Claim, ClaimLost } from './claims.js';
import { putCounterexamples } from './counterexamples.js';
import { type Assignment, type AttemptEvent, assignmentSchema, attemptEventSchema } from './events.js';
import { latestRow, readLatest } from './latest.js';
import { patiently } from './patience.js';
import { now, type Store } from './schema.js';
import { figuresOf, type Summary, summarize } from './summary.js';

/**
 * Appends events to an attempt's log and brings its summary up to date, all or nothing. Outside a transaction it waits
 * for a store that is down. Calls with one claim must not overlap.
 */
export async function appendEvents(
  store: Store,
  claim: Claim,
  events: AttemptEvent[],
  onWait?: (activity: string) => void,
): Promise<void> {
  const id = randomUUID();
  const write = (transaction: Store): Promise<void> => writeOnce(transaction, claim, events, id);
  await (store.isTransaction ? write(store) : patiently(() => store.transaction().execute(write), onWait));
}

async function writeOnce(store: Store, { attempt, number }: Claim, events: AttemptEvent[], id: string): Promise<void> {
  // An update locks the row, so no one can take the attempt over before this commits.
  const row = await store
    .updateTable('attempts')
    .set({ changed_at: now() })
    .where('id', '=', attempt)
    .where('claim', '=', number)
    .returning(['event_count', 'last_write'])
    .executeTakeFirst();
  if (!row) throw new ClaimLost(attempt);
  // The last try did commit, and only its answer was lost.
  if (row.last_write === id) return;

  await putBlobs(
    store,
    events.flatMap((event) => (event.type === 'snapshot' ? Object.values(event.files) : [])),
  );
  const at = now();
  let sequence = row.event_count;
  for (const event of events) {
    const { type, ...data } = event.type === 'snapshot' ? { ...event, files: hashesOf(event.files) } : event;
    const values = { attempt, sequence: sequence++, at, type, data: JSON.stringify(data) };
    await store.insertInto('events').values(values).execute();
    if (event.type === 'grade') await putCounterexamples(store, event.grade);
  }

  const summary = events.map((event) => ({ ...event, at })).reduce(summarize, await readSummary(store, attempt));
  await store
    .updateTable('summaries')
    .set({ summary: JSON.stringify(summary) })
    .where('attempt', '=', attempt)
    .execute();
  const changes = { ...figuresOf(summary), event_count: sequence, last_write: id };
  await store.updateTable('attempts').set(changes).where('id', '=', attempt).execute();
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

/** The last snapshot, or the last before an event, without reading the rest of the log. */
export async function readSnapshot(store: Store, attempt: string, before?: number): Promise<Files<string> | undefined> {
  const snapshot = (await readLatest(store, attempt, 'snapshot', before)) as { files: Files<string> } | undefined;
  return snapshot && (await getFiles(store, snapshot.files, new Map()));
}

/** The last grade, from practice or not, with the crate that it is of. */
export async function readGraded(
  store: Store,
  attempt: string,
): Promise<{ grade: Grade; provisional: boolean; files: Files<string> } | undefined> {
  const row = await latestRow(store, attempt, 'grade');
  return row && { ...JSON.parse(row.data), files: (await readSnapshot(store, attempt, row.sequence)) ?? {} };
}

export async function readAssignment(store: Store, attempt: string): Promise<Assignment> {
  return assignmentSchema.parse(await readLatest(store, attempt, 'assignment'));
}

async function readSummary(store: Store, attempt: string): Promise<Summary> {
  const row = await store.selectFrom('summaries').selectAll().where('attempt', '=', attempt).executeTakeFirstOrThrow();
  return JSON.parse(row.summary) as Summary;
}

function hashesOf(files: Files<string>): Files<string> {
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [path, sha256(text)]));
}

async function getFiles(store: Store, hashes: Files<string>, known: Map<string, string>): Promise<Files<string>> {
  const files: Record<string, string> = {};
  for (const [path, hash] of Object.entries(hashes)) {
    files[path] = known.get(hash) ?? (await getBlob(store, hash)).toString();
    known.set(hash, files[path]);
  }
  return files;
}
