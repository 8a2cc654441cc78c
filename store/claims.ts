import { EvaluatorError } from '../system/errors.js';
import { patiently } from './patience.js';
import type { Store, Tables } from './schema.js';
import { isAlive } from './workers.js';

/** The right to write to an attempt. It ends when it is released, or when a later one is given. */
export type Claim = { attempt: string; number: number };

/** Where an attempt stands. `isHeld` says that its `worker` is alive. */
export type Standing = Tables['attempts'] & { isHeld: boolean };

export class ClaimLost extends EvaluatorError {
  constructor(attempt: string) {
    super(`${attempt} was cancelled, or another process took it over since this one was silent for long.`);
  }
}

/**
 * Takes an attempt for a worker, or for no one, if `mayTake` agrees. That is asked again if the attempt changes
 * meanwhile, so of several that try at once, each decides on what the one before it left.
 */
export async function claimAttempt(
  store: Store,
  attempt: string,
  worker: string | null,
  mayTake: (standing: Standing) => boolean | Promise<boolean>,
): Promise<Claim | undefined> {
  for (;;) {
    const standing = await standingOf(store, attempt);
    if (!(await mayTake(standing))) return undefined;
    const number = standing.claim + 1;
    const taken = await store
      .updateTable('attempts')
      .set({ worker, claim: number, activity: null, activity_at: null })
      .where('id', '=', attempt)
      .where('claim', '=', standing.claim)
      .where('event_count', '=', standing.event_count)
      .returning('id')
      .executeTakeFirst();
    if (taken) return { attempt, number };
  }
}

export async function releaseClaim(store: Store, { attempt, number }: Claim): Promise<void> {
  const release = store
    .updateTable('attempts')
    .set({ worker: null, claim: number + 1, activity: null, activity_at: null })
    .where('id', '=', attempt)
    .where('claim', '=', number);
  await patiently(() => release.execute());
}

export async function standingOf(store: Store, attempt: string): Promise<Standing> {
  const row = await store.selectFrom('attempts').selectAll().where('id', '=', attempt).executeTakeFirstOrThrow();
  const holder =
    row.worker && (await store.selectFrom('workers').selectAll().where('id', '=', row.worker).executeTakeFirst());
  return { ...row, isHeld: Boolean(holder && isAlive(holder)) };
}
