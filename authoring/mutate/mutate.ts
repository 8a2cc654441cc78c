import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type Corpus, loadCorpus } from '../../corpora/corpus.js';
import type { Variant } from '../../corpora/variant.js';
import type { Machinery, OnActivity } from '../../graders/grader.js';
import { cachedFolder, versionOfCode } from '../../system/cache.js';
import { hashFiles, writeFiles } from '../../system/files.js';
import { type Compared, compareWithOriginal, DEFAULT_INPUTS } from './compare.js';
import { readBelongings, variantFiles } from './folder.js';
import { parseOperators, type Recipe } from './recipe.js';
import { rewrite, type Tally } from './rewrite.js';

export type Mutated = {
  name: string;
  variant: Variant;
  /** For each operator, in the order in which they were applied. */
  sites: Tally[];
  probes: Compared[];
};

export type MutateOptions = Recipe & { inputs?: number; onActivity?: OnActivity };

/** The corpus rewritten, and checked against the original. One that is unchanged or differs is a `Refusal`. */
export async function checkedVariant(
  original: Corpus,
  recipe: Recipe,
  machinery: Machinery,
  onActivity?: OnActivity,
): Promise<Corpus> {
  return loadCorpus((await mutateCorpus(original, { ...recipe, onActivity }, machinery)).folder);
}

/** As `checkedVariant`, but gives the variant's folder in the cache, and what was done to make it. */
export async function mutateCorpus(
  original: Corpus,
  { seed, inputs = DEFAULT_INPUTS, onActivity, ...options }: MutateOptions,
  machinery: Machinery,
): Promise<{ folder: string; report: Mutated }> {
  const { toolchain } = machinery;
  const operators = parseOperators(options.operators);
  const variant: Variant = { of: original.name, hash: original.hash, operators, seed };
  const belongings = await readBelongings(original);
  const key = [
    variant,
    inputs,
    hashFiles(belongings),
    toolchain.versions.clang,
    await versionOfCode('authoring/mutate/**'),
  ];

  const entry = await cachedFolder('variants', key, async (out) => {
    const { corpus, sites } = await rewrite(original, { operators, seed }, toolchain, onActivity);
    await writeFiles(join(out, 'corpus'), variantFiles(original, { ...corpus, variant }, belongings));
    // By way of its folder, so that what is checked is just what will be used.
    const written = await loadCorpus(join(out, 'corpus'));
    const probes = await compareWithOriginal(original, written, { inputs, onActivity }, machinery);
    const report: Mutated = { name: written.name, variant, sites, probes };
    await writeFiles(out, { 'report.json': JSON.stringify(report) });
  });
  const report = JSON.parse(await readFile(join(entry, 'report.json'), 'utf8')) as Mutated;
  return { folder: join(entry, 'corpus'), report };
}
