import { checkCorpus } from '../../authoring/check/check.js';
import { type Curated, noteCheck, refusal } from '../../store/corpora.js';
import type { Store } from '../../store/schema.js';
import { InputError } from '../../system/errors.js';
import { findingsOf, keepCheck } from '../corpora/keep.js';
import { startMachinery } from '../machinery.js';
import { unpackCorpus } from '../stored-corpus.js';

/** Settles whether an upload is fit to grade with, as `corpus check` does. */
export async function checkUpload(store: Store, upload: Curated): Promise<void> {
  const corpus = await unpackCorpus(store, upload.reference.stored);
  await using machinery = await startMachinery({});
  try {
    const check = await checkCorpus(corpus, machinery);
    if (check.fit) await keepCheck(corpus, check, machinery, () => {});
    await noteCheck(store, upload, { state: check.fit ? 'ready' : 'refused', findings: findingsOf(check) });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    await noteCheck(store, upload, refusal(upload, error.message));
  }
}
