import { existsSync } from 'node:fs';
import { catalogName } from '../corpora/catalog.js';
import { type Corpus, type LoadOptions, loadCorpus } from '../corpora/corpus.js';
import { latestAttemptOn } from '../store/choose.js';
import { readAssignment } from '../store/log.js';
import { openStore, storeExists } from '../store/open.js';
import { loadCurated } from './assignment.js';
import { unpackCorpus } from './stored-corpus.js';

/**
 * As `loadCorpus`, but a curator's corpus and a variant that a run made, which have no folder, are found in the store by
 * their names. So is any corpus for a replay, whose hint knows only the name.
 */
export async function findCorpus(nameOrPath: string, options: LoadOptions & { replay?: string }): Promise<Corpus> {
  const curated = await loadCurated(nameOrPath);
  if (curated) return curated.corpus;
  if (!catalogName(nameOrPath) && !existsSync(nameOrPath) && storeExists()) {
    await using store = await openStore();
    const attempt = await latestAttemptOn(store, nameOrPath);
    const reference = attempt && (await readAssignment(store, attempt)).corpus;
    if (reference && (reference.isDerived || options.replay !== undefined))
      return await unpackCorpus(store, reference.stored);
  }
  return await loadCorpus(nameOrPath, { onActivity: options.onActivity });
}
