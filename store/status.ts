import { isAlive } from './heartbeat.js';
import type { Store } from './schema.js';
import type { Summary } from './summary.js';

export type AttemptStatus = Omit<Summary, 'state'> & {
  id: string;
  corpus: string;
  agent: string;
  /** Null where no model was asked, as in a replay. */
  model: string | null;
  /** `interrupted`: the process that was to finish it is gone. */
  state: Summary['state'] | 'interrupted';
  /** What a running attempt is doing, and for how long it has had nothing new to say. */
  activity: string | null;
  idleSeconds: number | null;
};

export type RunStatus = { run: string | null; attempts: AttemptStatus[] };

export async function runStatus(store: Store, run: string): Promise<RunStatus> {
  const rows = await store
    .selectFrom('attempts')
    .innerJoin('workers', 'workers.id', 'attempts.worker')
    .selectAll('attempts')
    .select(['machine', 'pid', 'seen_at'])
    .where('run', '=', run)
    .orderBy('position')
    .execute();

  const attempts = rows.map((row): AttemptStatus => {
    const { id, corpus, agent, model } = row;
    const summary = JSON.parse(row.summary) as Summary;
    const ended = { id, corpus, agent, model, ...summary, activity: null, idleSeconds: null };
    if (summary.state === 'graded' || summary.state === 'errored') return ended;
    if (!isAlive(row)) return { ...ended, state: 'interrupted', idleSeconds: secondsSince(row.seen_at) };
    return {
      ...ended,
      activity: row.activity,
      idleSeconds: row.activity_at === null ? null : secondsSince(row.activity_at),
    };
  });
  return { run, attempts };
}

function secondsSince(time: string): number {
  return Math.max(0, Math.floor((Date.now() - Date.parse(time)) / 1000));
}
