import { isMeantBy } from './choose.js';
import type { Assignment, EventType, LoggedEvent } from './events.js';
import { presentOf } from './present.js';
import type { State, Store } from './schema.js';
import type { Summary } from './summary.js';

/** An attempt as it stood at one moment: its summary is the fold of exactly these events. */
export type Logged = {
  id: string;
  run: string;
  repeat: number;
  state: State;
  /** The latest. */
  assignment: Assignment;
  summary: Summary;
  events: LoggedEvent[];
};

const ATTEMPTS_AT_ONCE = 100;

/** The attempts of these runs that `wanted` means, in order and one at a time. It locks nothing, so they may go on. */
export async function* eachLogged(store: Store, runs: string[], wanted?: string): AsyncGenerator<Logged> {
  for (const run of runs) {
    for (let after: number | undefined = 0; after !== undefined; ) {
      const rows = await rowsAfter(store, run, after, wanted);
      for (const { id, repeat, state, summary, event_count } of rows) {
        const events = await firstEvents(store, id, event_count);
        const assignment = lastOf(events, 'assignment') as Assignment;
        yield { id, run, repeat, state, assignment, summary: JSON.parse(summary) as Summary, events };
      }
      after = rows[ATTEMPTS_AT_ONCE - 1]?.position;
    }
  }
}

export function allOf<Type extends EventType>(events: LoggedEvent[], type: Type): LoggedEvent<Type>[] {
  return events.filter((event) => event.type === type) as LoggedEvent<Type>[];
}

export function lastOf<Type extends EventType>(events: LoggedEvent[], type: Type): LoggedEvent<Type> | undefined {
  return events.findLast((event) => event.type === type) as LoggedEvent<Type> | undefined;
}

type Row = { id: string; position: number; repeat: number; state: State; summary: string; event_count: number };

async function rowsAfter(store: Store, run: string, position: number, wanted?: string): Promise<Row[]> {
  const { state } = await presentOf(store);
  return await store
    .selectFrom('attempts')
    .innerJoin('summaries', 'summaries.attempt', 'attempts.id')
    .select(['id', 'position', 'repeat', 'summary', 'event_count', state.as('state')])
    .where('run', '=', run)
    .where('position', '>', position)
    .where((where) => isMeantBy(where, run, wanted))
    .orderBy('position')
    .limit(ATTEMPTS_AT_ONCE)
    .execute();
}

async function firstEvents(store: Store, attempt: string, count: number): Promise<LoggedEvent[]> {
  const rows = await store
    .selectFrom('events')
    .select(['sequence', 'at', 'type', 'data'])
    .where('attempt', '=', attempt)
    .where('sequence', '<', count)
    .orderBy('sequence')
    .execute();
  return rows.map(({ sequence, at, type, data }) => Object.assign(JSON.parse(data), { sequence, at, type }));
}
