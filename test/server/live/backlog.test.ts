import { expect, test } from 'vitest';
import { withChange } from '../../../server/live/backlog.js';

const changeOf = (number, events) => {
  return { runs: ['r'], attempts: [{ id: `r.${number}`, run: 'r', state: 'running', events }], complete: true };
};

const backlogOf = (changes) => changes.reduce((backlog, change) => withChange(backlog, change, {}), undefined);

test('a slow listener is told only the latest of an attempt', () => {
  expect(backlogOf([changeOf(1, 5), changeOf(1, 6)])).toEqual(changeOf(1, 6));
});

test('what waits for a listener has a bound, past which it says that it is not complete', () => {
  const { attempts, complete } = backlogOf(Array.from({ length: 600 }, (_, number) => changeOf(number, 1)));
  expect([attempts.length, complete]).toEqual([500, false]);
});
