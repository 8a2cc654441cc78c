import { afterAll, beforeAll } from 'vitest';
import { claimAttempt } from '../../store/claims.js';
import { startHeartbeat } from '../../store/heartbeat.js';
import { openStore } from '../../store/open.js';
import { cliOn } from './batch.js';
import { attempt, ERROR, graded, practice, spend, storeRun, variantOf } from './results.js';
import { HOSTILE } from './sample.js';
import { startServer } from './served.js';
import { isFree } from './store.js';

/** One server for the tests around this call, with its store open, and filled by `fill`. */
export function sharedServer(database, fill = async () => {}) {
  const shared = {};
  beforeAll(async () => {
    const cli = await cliOn(database);
    const store = await openStore(cli.where);
    Object.assign(shared, { cli, store, filled: await fill(store) }, await startServer(cli));
  });
  afterAll(async () => {
    shared.process.kill('SIGKILL');
    await shared.filled?.[Symbol.asyncDispose]?.();
    await shared.store.destroy();
  });
  return shared;
}

/**
 * The run `busy`, with a live worker. In order, its attempts are solved, unsolved, errored, running, stalled,
 * interrupted, planned (for the model `HOSTILE`), and solved on a variant.
 */
export async function storeBusyRun(store) {
  const plan = { type: 'plan', steps: ['crc.c', 'inflate.c'], system: '', promptsHash: '' };
  const step = { type: 'step', title: 'crc.c', prompt: '', brief: '' };
  const message = `Got no answer from http://ada:secret@127.0.0.1:9/v1?key=secret: ${HOSTILE}`;
  await storeRun(store, 'busy', [
    attempt('ada', 'pack', spend(1000, 0.5), graded('solved')),
    attempt('ada', 'pack', spend(3000, 1.5), graded('unsolved', { passing: 0.5 })),
    attempt('bob', 'pack', practice(0.75), { ...ERROR, message }),
    attempt('bob', 'pack', plan, step, spend(200), practice(0.25)),
    attempt('ada', 'parse'),
    attempt('bob', 'parse'),
    { ...attempt(HOSTILE, 'parse'), events: [] },
    attempt('ada', variantOf('pack', ['rename']), spend(500, 0.25), graded('solved')),
  ]);
  const [alive, gone] = [await startHeartbeat(store, 'busy'), await startHeartbeat(store, 'busy')];
  const claim = await claimAttempt(store, 'busy.4', alive.worker, isFree);
  await claimAttempt(store, 'busy.5', alive.worker, isFree);
  await claimAttempt(store, 'busy.6', gone.worker, isFree);
  await gone[Symbol.asyncDispose]();
  const change = (id, values) => store.updateTable('attempts').set(values).where('id', '=', id).execute();
  await change('busy.4', { activity: 'waiting 2 s to retry the model (cannot read fn crc)' });
  await change('busy.5', { changed_at: new Date(Date.now() - 11 * 60_000).toISOString() });
  return { ...alive, claim };
}
