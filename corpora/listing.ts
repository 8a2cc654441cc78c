import { join } from 'node:path';
import { catalogNames, corpusFolder, MANIFEST_FILE } from './catalog.js';
import { type Difficulty, readManifest } from './manifest.js';

export type Listing = {
  name: string;
  released: string;
  license: string | null;
  difficulty: Difficulty | null;
  thirdParty: boolean;
  probes: string[];
};

/** What the catalog holds, without fetching anything. */
export function listCatalog(): Promise<Listing[]> {
  return Promise.all(
    catalogNames().map(async (name) => {
      const { released, license, difficulty, source, probes } = await readManifest(
        join(corpusFolder(name), MANIFEST_FILE),
      );
      return {
        name,
        released,
        license: license ?? null,
        difficulty: difficulty ?? null,
        thirdParty: source !== undefined,
        probes: Object.keys(probes),
      };
    }),
  );
}
