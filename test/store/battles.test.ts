import { expect, test } from 'vitest';
import { stateOf } from '../../jobs/arena/state.js';
import { castVote } from '../../jobs/arena/vote.js';
import { addBattle, countVotes, listBattles, readBattle } from '../../store/battles.js';
import { presence } from '../../store/workers.js';
import { ConflictError, NotFoundError } from '../../system/errors.js';
import { DATABASES } from '../support/batch.js';
import { storeWithRun } from '../support/store.js';

const sides = { left: 'a', right: 'b' };
const TRANSLATIONS = { kind: 'translations', corpus: 'c', sides, rust: { left: 'nul \0', right: 'half \ud800' } };
const UNANSWERED = { kind: 'questions', corpus: 'c', sides, rounds: [{ question: '?', answers: null }] };

test.each(DATABASES)('on %s a battle keeps any text, and takes one of the votes that come at once', async (kind) => {
  const { store } = await storeWithRun(kind);
  const battles = [];
  for (let made = 0; made < 4; made++) battles.push(await addBattle(store, TRANSLATIONS));
  await addBattle(store, UNANSWERED);
  expect(await readBattle(store, battles[0].id)).toEqual(battles[0]);
  await expect(readBattle(store, 'no\0such')).rejects.toThrow(NotFoundError);

  const race = await Promise.allSettled([...'wxyz'].map((by) => castVote(store, battles[0].id, 'left', by)));
  expect(race.flatMap(({ reason }) => reason ?? [])).toEqual(Array(3).fill(expect.any(ConflictError)));
  expect(await readBattle(store, battles[0].id)).toEqual(race.find(({ value }) => value).value);

  await castVote(store, battles[1].id, 'left', null);
  await castVote(store, battles[2].id, 'tie', null);
  expect((await countVotes(store, 'translations')).sort((a, b) => a.count - b.count)).toEqual([
    { ...sides, choice: 'tie', count: 1 },
    { ...sides, choice: 'left', count: 2 },
  ]);
  expect(await countVotes(store, 'questions')).toEqual([]);

  const listed = await Promise.all([0, 3].map((offset) => listBattles(store, 'translations', { offset, limit: 3 })));
  expect(listed.map(({ total }) => total)).toEqual([4, 4]);
  const pages = listed.map(({ battles }) => battles);
  const [times, ids] = [pages.flat().map(({ createdAt }) => createdAt), pages.flat().map(({ id }) => id)];
  expect([times, ids.sort()]).toEqual([times.toSorted().reverse(), battles.map(({ id }) => id).sort()]);
});

test("another machine's battle is interrupted once that has been silent for long", () => {
  const asker = { ...presence(), machine: 'another' };
  expect(stateOf({ ...UNANSWERED, asker })).toBe('answering');
  expect(stateOf({ ...UNANSWERED, asker: { ...asker, seen_at: '2020-01-01T00:00:00.000Z' } })).toBe('interrupted');
});
