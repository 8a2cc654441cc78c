import { describe, expect, test, vi } from 'vitest';
import { amendAttempt } from '../../store/attempts.js';
import { ClaimLost, claimAttempt, releaseClaim } from '../../store/claims.js';
import { startHeartbeat } from '../../store/heartbeat.js';
import { appendEvents, readEvents } from '../../store/log.js';
import { openStore } from '../../store/open.js';
import { DATABASES, until } from '../support/batch.js';
import { isFree, newAttempt, START } from '../support/store.js';

const LONG_AGO = { seen_at: '2020-01-01T00:00:00.000Z' };

describe.each(DATABASES)('on %s', (database) => {
  test('of two that claim an attempt one gets it, and its old holder can write no more', async () => {
    const { store, claim } = await newAttempt(database);
    await using first = await startHeartbeat(store, null);
    await using second = await startHeartbeat(store, null);
    const race = () =>
      Promise.all([first, second].map(({ worker }) => claimAttempt(store, claim.attempt, worker, isFree)));
    expect(await race()).toEqual([undefined, undefined]);

    await store.updateTable('workers').set(LONG_AGO).where('run', '=', 'demo').execute();
    const winners = (await race()).filter(Boolean);
    expect(winners).toHaveLength(1);
    await expect(appendEvents(store, claim, [START])).rejects.toThrow(ClaimLost);
    await releaseClaim(store, claim);
    await appendEvents(store, winners[0], [START]);
    expect((await readEvents(store, claim.attempt)).slice(1)).toEqual([START]);
  });

  test('one that froze between deciding and claiming has to decide again', async () => {
    const { store, claim } = await newAttempt(database);
    const mayTake = vi.fn().mockReturnValue(false);
    mayTake.mockImplementationOnce(() => claimAttempt(store, claim.attempt, null, () => true));
    expect(await claimAttempt(store, claim.attempt, null, mayTake)).toBeUndefined();
    expect(mayTake).toHaveBeenCalledTimes(2);
  });

  test('a process on another machine counts as alive until it has been silent for long', async () => {
    const { store, claim, status } = await newAttempt(database);
    await appendEvents(store, claim, [START]);
    await store
      .updateTable('workers')
      .set({ machine: 'elsewhere', pid: 2 ** 30 })
      .execute();
    expect((await status()).state).toBe('running');
    await store.updateTable('workers').set(LONG_AGO).execute();
    expect((await status()).state).toBe('interrupted');
  });

  test('the heartbeat publishes any activity, and tells of a claim that is lost', async () => {
    const { store, claim: earlier, status } = await newAttempt(database);
    await using heartbeat = await startHeartbeat(store, null);
    const claim = await claimAttempt(store, earlier.attempt, heartbeat.worker, () => true);
    await appendEvents(store, claim, [START]);
    const onLost = vi.fn();
    using followed = heartbeat.follow(claim, onLost);
    followed.setActivity('the endpoint said \0no');
    await until(async () => expect((await status()).activity).toBe('the endpoint said no'));
    expect(onLost).not.toHaveBeenCalled();
    await amendAttempt(store, claim.attempt, { type: 'cancel' }, () => true);
    await until(() => expect(onLost).toHaveBeenCalled());
  });
});

test('on PostgreSQL, a process that froze inside a transaction cannot keep an attempt, nor commit later', async () => {
  const { where, store, claim } = await newAttempt('PostgreSQL');
  await using frozen = await openStore(where);
  const waking = frozen.transaction().execute(async (transaction) => {
    await appendEvents(transaction, claim, [START]);
    expect(await claimAttempt(store, claim.attempt, null, () => true)).toBeDefined();
  });
  await expect(waking).rejects.toThrow(/not queryable|idle-in-transaction/);
  expect(await readEvents(store, claim.attempt)).toHaveLength(1);
});
