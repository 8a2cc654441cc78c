import { vi } from 'vitest';
import { openStore } from '../../store/open.js';
import { attempt, ERROR, graded, settingsOf, spend, storeRun, variantOf } from './results.js';

export const MARKUP = '<img src=x onerror=alert(1)>';

const CORPORA = ['ant', 'bee', 'cod', 'doe'].map((name, index) => ({ name, released: `202${index}-06-01` }));

/**
 * Made-up results on four corpora, released from 2020 to 2023. In January `steady` solves the first three, and no
 * variant. In February a model named `MARKUP`, which has no prices, solves the first, and has an error as well.
 */
export async function storeLeague(where) {
  const solves = (count, who, cost) =>
    CORPORA.map((corpus, index) =>
      attempt(who, corpus, spend(1000, cost), graded(index < count ? 'solved' : 'unsolved')),
    );
  const steady = settingsOf('steady', { model: 'name-at-endpoint', cutoff: '2021-12' });
  const variants = CORPORA.map(({ name, released }) =>
    attempt(
      steady,
      { ...variantOf(name, ['rename', 'reorder']), released },
      graded('unsolved', { hash: 'variant-1', originalHash: 'v1' }),
    ),
  );
  await using store = await openStore(where);
  try {
    vi.setSystemTime('2026-01-15T00:00Z');
    await storeRun(store, 'january', [...solves(3, steady, 2), ...variants]);
    vi.setSystemTime('2026-02-15T00:00Z');
    await storeRun(store, 'february', [...solves(1, MARKUP), attempt(MARKUP, CORPORA[1], ERROR)]);
  } finally {
    vi.useRealTimers();
  }
}
