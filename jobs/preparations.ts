import pLimit from 'p-limit';
import type { Analysis } from '../corpora/analysis/link.js';
import type { Corpus } from '../corpora/corpus.js';
import { buildCorpus, type Grader, type Machinery, type OnActivity, prepareGrader } from '../graders/grader.js';
import { keepLatest } from '../system/keep-latest.js';

/** The work on a corpus that all of a process's attempts share. */
export type Preparations = {
  analysisOf: (corpus: Corpus, onActivity: OnActivity) => Promise<Analysis>;
  graderOf: (corpus: Corpus, onActivity: OnActivity) => Promise<Grader>;
};

/** An older one is prepared again, from the cache. */
const MOST_KEPT = 16;

export function sharePreparations(machinery: Machinery): Preparations {
  // Exploring one corpus takes every thread.
  const oneAtATime = pLimit(1);
  const sharedGrader = shared((corpus, onActivity) => oneAtATime(prepareGrader, corpus, machinery, onActivity));
  return {
    analysisOf: shared(
      async (corpus, onActivity) => (await buildCorpus(corpus, machinery.toolchain, onActivity)).analysis,
    ),
    // Each attempt keeps its own corpus, whose folder or dates may differ from those of the first.
    graderOf: async (corpus, onActivity) => ({ ...(await sharedGrader(corpus, onActivity)), corpus }),
  };
}

type Prepare<T> = (corpus: Corpus, onActivity: OnActivity) => Promise<T>;

/** Prepares once for all who ask, and tells each of them how it goes. A failure is not kept. */
function shared<T>(prepare: Prepare<T>): Prepare<T> {
  const kept = new Map<string, { result: Promise<T>; listeners: Set<OnActivity> }>();
  return async (corpus, onActivity) => {
    const key = `${corpus.name} ${corpus.hash}`;
    const listeners = kept.get(key)?.listeners ?? new Set<OnActivity>();
    const tellAll: OnActivity = (activity) => {
      for (const listener of listeners) listener(activity);
    };
    onActivity(`waiting for the C of ${corpus.name} to be ready`);
    listeners.add(onActivity);
    const result = kept.get(key)?.result ?? prepare(corpus, tellAll);
    keepLatest(kept, key, { result, listeners }, MOST_KEPT);
    try {
      return await result;
    } catch (error) {
      kept.delete(key);
      throw error;
    } finally {
      listeners.delete(onActivity);
    }
  };
}
