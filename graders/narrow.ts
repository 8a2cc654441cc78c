import type { Staged } from '../corpora/compile.js';
import type { Probe } from '../corpora/corpus.js';

/** The same files, for a build of these probes alone. */
export function narrowTo(staged: Staged, probes: Probe[]): Staged {
  return { ...staged, corpus: { ...staged.corpus, probes } };
}
