import { setImmediate as nextTick } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Log } from '../../agent/log.js';

test('events are committed in their order, though the first commit is slow', async () => {
  const stored = [];
  const log = new Log(async (events) => {
    if (events.includes('first')) await nextTick();
    stored.push(...events);
  });
  await Promise.all([log.record('first'), log.record('second')]);
  expect(stored).toEqual(['first', 'second']);
});

test('nothing is committed after a commit that failed, so the log has no hole', async () => {
  const stored = [];
  const log = new Log(async (events) => {
    if (events.includes('lost')) throw new Error('The disk is full.');
    stored.push(...events);
  });
  await log.record('lost').catch(() => {});
  await expect(log.record('later')).rejects.toThrow('The disk is full.');
  expect(stored).toEqual([]);
});
