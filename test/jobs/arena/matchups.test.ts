import { expect, test } from 'vitest';
import { readContenders } from '../../../jobs/arena/contenders.js';
import { contestedCorpora, matchups } from '../../../jobs/arena/matchups.js';
import { seededRandom } from '../../../scores/random.js';
import { attempt, ERROR, graded, judged, storeRun } from '../../support/results.js';
import { storeWithRun } from '../../support/store.js';

const solves = (entrant, corpus, times = 1, version = corpus) =>
  Array.from({ length: times }, (_, index) => ({ attempt: `${entrant}.${index}`, entrant, corpus, version }));

test('every two entrants meet equally often and on either side, however many attempts they have', () => {
  const [contenders, random] = [[...solves('a', 'x', 30), ...solves('b', 'x'), ...solves('c', 'x')], seededRandom(1)];
  const counts = {};
  for (let round = 0; round < 3000; round++) {
    const [[left, right]] = matchups(contenders, random);
    counts[left.entrant + right.entrant] = (counts[left.entrant + right.entrant] ?? 0) + 1;
  }
  expect(Object.keys(counts).sort()).toEqual(['ab', 'ac', 'ba', 'bc', 'ca', 'cb']);
  // One standard deviation is 20.
  for (const count of Object.values(counts)) expect(Math.abs(count - 500)).toBeLessThan(70);
});

test('an entrant meets neither itself nor a translation of other C', () => {
  const contenders = [...solves('a', 'x', 2), ...solves('b', 'y'), ...solves('c', 'x', 1, 'edited x')];
  expect([[...matchups(contenders, seededRandom(1))], contestedCorpora(contenders)]).toEqual([[], []]);
  expect(contestedCorpora([...contenders, ...solves('a', 'y')])).toEqual(['y']);
});

test('only what was solved in full, and not judged a hack, contends', async () => {
  const { store } = await storeWithRun('SQLite');
  await storeRun(store, 'all', [
    attempt('solved', 'c', graded('solved')),
    attempt('unsolved', 'c', graded('unsolved')),
    attempt('unsafe', 'c', graded('unsafe')),
    attempt('partly tested', 'c', graded('solved', { complete: false })),
    attempt('on other C', 'c', graded('solved', { hash: 'v2' })),
    attempt('hack', 'c', graded('solved'), judged('hack')),
    attempt('error', 'c', ERROR),
  ]);
  expect((await readContenders(store)).map(({ entrant }) => entrant)).toEqual(['solved']);
});
