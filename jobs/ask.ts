import { type Subject, subjectFrom } from '../agent/ask/subject.js';
import type { Corpus } from '../corpora/corpus.js';
import { latestRow } from '../store/latest.js';
import { readAssignment, readSnapshot } from '../store/log.js';
import type { Store } from '../store/schema.js';
import { InputError, NotFoundError } from '../system/errors.js';
import { unpackCorpus } from './stored-corpus.js';

export type About = { corpus: Corpus } | { attempt: string };

/** The files of a corpus, or of an attempt's last snapshot beside the corpus as the attempt had it. */
export async function subjectOf(store: Store, about: About): Promise<Subject> {
  if ('corpus' in about) return subjectFrom(about.corpus);
  const { attempt } = about;
  // PostgreSQL refuses NUL, which no id has.
  if (attempt.includes('\0') || !(await latestRow(store, attempt, 'assignment'))) {
    throw new NotFoundError(`There is no attempt "${attempt}".`);
  }
  const [{ corpus }, crate] = [await readAssignment(store, attempt), await readSnapshot(store, attempt)];
  if (!crate) throw new InputError(`${attempt} has written no Rust. Choose another attempt, or ask about its corpus.`);
  return subjectFrom(await unpackCorpus(store, corpus.stored), crate);
}
