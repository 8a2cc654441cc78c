import { posix } from 'node:path';
import { requireSeedsFit } from '../../authoring/check/seeds.js';
import { type Corpus, findProbes, type Seed } from '../../corpora/corpus.js';
import { putBlobs } from '../../store/blobs.js';
import { addCurated, findCurated, reviseCurated } from '../../store/corpora.js';
import type { Store } from '../../store/schema.js';
import { InputError } from '../../system/errors.js';
import { hashOf, sha256 } from '../../system/hash.js';
import { packedFrom } from '../assignment.js';
import { startMachinery } from '../machinery.js';
import { loadServed } from './load.js';

type Offered = Omit<Seed, 'path'>;

type Seeding = { name: string; curator: string; seeds: Offered[] };

/** Makes a new version of a corpus with those of the seeds that it lacks. If one is wrong, none is added. */
export async function addSeeds(
  store: Store,
  { name, curator, seeds }: Seeding,
): Promise<{ version: string; added: number; seeds: number }> {
  await using machinery = await startMachinery({});
  // Where another made a version meanwhile, ours goes on top of that.
  for (;;) {
    const curated = await findCurated(store, name);
    const { corpus } = await loadServed(store, name);
    const fresh = newSeeds(corpus, seeds);
    if (fresh.length === 0) return { version: corpus.hash, added: 0, seeds: corpus.seeds.length };
    await requireSeedsFit(corpus, fresh, machinery);

    const hash = hashOf([corpus.hash, fresh.map(({ path }) => path)]);
    const { reference, blobs } = packedFrom({ ...corpus, seeds: [...corpus.seeds, ...fresh], hash }, name);
    await putBlobs(store, blobs);
    const stored = await (curated && curated.state !== 'refused'
      ? reviseCurated(store, curated, reference)
      : addCurated(store, { reference, curator, state: 'ready' }));
    if (stored) return { version: hash, added: fresh.length, seeds: corpus.seeds.length + fresh.length };
  }
}

function newSeeds(corpus: Corpus, offered: Offered[]): Seed[] {
  if (corpus.variant) {
    throw new InputError(`${corpus.name} is a variant, and must keep the inputs of ${corpus.variant.of}. Seed that.`);
  }
  findProbes(
    corpus,
    offered.map(({ probe }) => probe),
  );
  const fresh = new Map(offered.map((seed) => [pathOf(seed), seed]));
  for (const seed of corpus.seeds) fresh.delete(pathOf(seed));
  return [...fresh].map(([path, seed]) => ({ path, ...seed }));
}

function pathOf({ probe, draw = '', content }: Offered): string {
  return posix.join('seeds', probe, draw, sha256(content));
}
