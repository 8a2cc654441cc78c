import { catalogNames } from '../../corpora/catalog.js';
import { latestAttemptOn } from '../../store/choose.js';
import { findCurated, listCurated, type Reference } from '../../store/corpora.js';
import { readAssignment } from '../../store/log.js';
import type { Store } from '../../store/schema.js';
import { NotFoundError } from '../../system/errors.js';

/** One of the catalog's has no reference, since its C may have yet to be fetched. `loadCorpus` takes its name. */
export type Served =
  | { origin: 'catalog'; name: string; reference?: undefined }
  | { origin: 'curator' | 'run'; name: string; reference: Reference; isChecking?: boolean };

/** The corpora that curators added or gave seeds to, each in its latest version. Those that were refused are left out. */
export async function servedCorpora(store: Store): Promise<Reference[]> {
  return (await listCurated(store)).filter(({ state }) => state !== 'refused').map(({ reference }) => reference);
}

/** What a name means over HTTP: a curator's corpus, the catalog's, or the one that a run last used. Never a path. */
export async function findServed(store: Store, name: string): Promise<Served | undefined> {
  if (name.includes('\0')) return undefined;
  const curated = await findCurated(store, name);
  if (curated && curated.state !== 'refused') {
    return { origin: 'curator', name, reference: curated.reference, isChecking: curated.state === 'checking' };
  }
  if (catalogNames().includes(name)) return { origin: 'catalog', name };
  const attempt = await latestAttemptOn(store, name);
  if (attempt === undefined) return undefined;
  return { origin: 'run', name, reference: (await readAssignment(store, attempt)).corpus };
}

export async function requireServed(store: Store, name: string): Promise<Served> {
  const served = await findServed(store, name);
  if (served) return served;
  throw noSuchCorpus(name);
}

export function noSuchCorpus(name: string): NotFoundError {
  return new NotFoundError(`There is no corpus ${JSON.stringify(name)}. GET /api/corpora lists them.`);
}
