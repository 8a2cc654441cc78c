import { join } from 'node:path';
import { corpusFolder, MANIFEST_FILE } from '../../../corpora/catalog.js';
import { readManifest } from '../../../corpora/manifest.js';
import type { Assignment } from '../../../store/events.js';
import { InputError } from '../../../system/errors.js';

/** The store does not keep it, so it is known while the corpus is in the catalog, or still in its folder. */
export async function licenceOf({ name, source, variant, isDerived }: Assignment['corpus']): Promise<string | null> {
  try {
    const manifest = await readManifest(join(corpusFolder(source), MANIFEST_FILE));
    return manifest.name === (isDerived ? variant?.of : name) ? (manifest.license ?? null) : null;
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}
