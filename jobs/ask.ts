import { basename } from 'node:path';
import { type Subject, subjectFrom } from '../agent/ask/subject.js';
import type { Corpus } from '../corpora/corpus.js';
import { findOneAttempt } from '../store/choose.js';
import { readSnapshot } from '../store/log.js';
import { attemptWithId } from '../store/one-attempt.js';
import { openStore } from '../store/open.js';
import { listRuns } from '../store/results.js';
import type { Store } from '../store/schema.js';
import { InputError } from '../system/errors.js';
import { requireRun } from './results.js';
import { gradedCorpusOf } from './stored-corpus.js';

export type About = { corpus: Corpus } | { attempt: string };

/** The files of a corpus, or of an attempt's last snapshot beside the corpus that it was graded on. */
export async function subjectOf(store: Store, about: About): Promise<Subject> {
  if ('corpus' in about) return subjectFrom(about.corpus);
  const { id: attempt } = await attemptWithId(store, about.attempt);
  const crate = await readSnapshot(store, attempt);
  if (!crate) throw new InputError(`${attempt} has written no Rust. Choose another attempt, or ask about its corpus.`);
  return subjectFrom(await gradedCorpusOf(store, attempt), crate);
}

/**
 * The translation that `--attempt` means. `name` is its run or, as in the other forms of `ask`, its corpus. A whole id
 * needs neither.
 */
export async function chooseSubject(
  name: string | undefined,
  wanted: string,
): Promise<{ subject: Subject; attempt: string }> {
  const implied = await requireRun(undefined, 'ask about', wanted);
  await using store = await openStore();
  const run = name !== undefined && (await listRuns(store)).includes(name) ? name : implied;
  const { id, corpus } = await findOneAttempt(store, run, wanted);
  if (name !== undefined && name !== run && basename(name) !== corpus) {
    throw new InputError(`"${name}" is neither a run nor the corpus of ${id}, which is ${corpus}.`);
  }
  return { subject: await subjectOf(store, { attempt: id }), attempt: id };
}
