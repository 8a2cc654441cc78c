import type { Corpus } from '../../corpora/corpus.js';
import type { Candidate } from '../../graders/candidate.js';
import type { Files } from '../../system/files.js';
import { filesOf } from '../workspace.js';

/** What questions are about. Source files are all that a model is shown: no grade, and not who translated. */
export type Subject = { corpus: string; isTranslation: boolean; files: Files<string> };

export function subjectFrom(corpus: Corpus, crate?: Candidate): Subject {
  return { corpus: corpus.name, isTranslation: crate !== undefined, files: { ...filesOf(corpus), ...crate } };
}
