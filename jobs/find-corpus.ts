import { existsSync } from 'node:fs';
import { catalogName } from '../corpora/catalog.js';
import { type Corpus, type LoadOptions, loadCorpus } from '../corpora/corpus.js';
import { latestAttemptOn } from '../store/choose.js';
import { readAssignment } from '../store/log.js';
import { openStore, storeExists } from '../store/open.js';
import { unpackCorpus } from './stored-corpus.js';

/**
 * As `loadCorpus`, but a variant that a run made, and that has no folder, is found in the store by its name. So is any
 * corpus for a replay, whose hint knows only the name.
 */
export async function findCorpus(nameOrPath: string, options: LoadOptions & { replay?: string }): Promise<Corpus> {
  if (!catalogName(nameOrPath) && !existsSync(nameOrPath) && storeExists()) {
    await using store = await openStore();
    const attempt = await latestAttemptOn(store, nameOrPath);
    const reference = attempt && (await readAssignment(store, attempt)).corpus;
    if (reference && (reference.isDerived || options.replay !== undefined))
      return await unpackCorpus(store, reference.stored);
  }
  return await loadCorpus(nameOrPath, { onActivity: options.onActivity });
}
