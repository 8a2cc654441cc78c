import { randomUUID } from 'node:crypto';
import { CRATE_ROOT, PROGRAM_ROOT, plainRust } from '../../graders/candidate.js';
import { now, type Store } from '../../store/schema.js';
import { addSubmission } from '../../store/submissions.js';
import { InputError } from '../../system/errors.js';
import type { Files } from '../../system/files.js';
import { requireServed } from '../curation/served.js';
import { enter } from './enter.js';

export type Offer = { submitter: string; label?: string; corpus: string; files: Files<string> };

/** Returns the id of a submission that is then safe in the store. `requireRoom` may refuse it at the last moment. */
export async function accept(
  store: Store,
  { submitter, label, corpus, files }: Offer,
  requireRoom: (transaction: Store) => Promise<void>,
): Promise<string> {
  const served = await requireServed(store, corpus);
  if (![CRATE_ROOT, PROGRAM_ROOT].some((root) => root in files)) {
    throw new InputError(`The files hold no ${CRATE_ROOT}. Give each path from the crate's own folder.`);
  }
  const sources = Object.entries(files).filter(([path]) => isSource(path));
  const crate = Object.fromEntries(sources.map(([path, source]) => [path, plainRust(source)]));
  const ignored = Object.keys(files).filter((path) => !isSource(path));
  const id = randomUUID();
  const submission = {
    ...{ id, submitter, label: label ?? null, corpus, crate: JSON.stringify(crate), ignored: JSON.stringify(ignored) },
    ...{ created_at: now(), due_at: now(), attempt: null, failures: 0 },
  };
  await addSubmission(store, submission, requireRoom);
  // It is accepted whatever happens here, since the background work enters any that has no attempt.
  if (served.reference && !served.isChecking) await enter(store, id, served.reference).catch(() => {});
  return id;
}

function isSource(path: string): boolean {
  return path.startsWith('src/') && path.endsWith('.rs');
}
