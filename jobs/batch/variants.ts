import { randomInt } from 'node:crypto';
import { checkedVariant } from '../../authoring/mutate/mutate.js';
import { Refusal, Unchanged } from '../../authoring/mutate/refusal.js';
import type { Corpus } from '../../corpora/corpus.js';
import type { Variant } from '../../corpora/variant.js';
import { attemptsOf } from '../../store/attempts.js';
import { readAssignment } from '../../store/log.js';
import { openStore, storeExists } from '../../store/open.js';
import type { Store } from '../../store/schema.js';
import { verdictSeed } from '../../store/seed.js';
import { InputError } from '../../system/errors.js';
import { type Packed, packedFrom } from '../assignment.js';
import { startMachinery } from '../machinery.js';
import { unpackCorpus } from '../stored-corpus.js';
import type { WorkOptions } from '../worker.js';
import { ORIGINAL, recipeName, type Variants } from './recipes.js';

type Recipe = Pick<Variant, 'operators' | 'seed'>;

/** Few enough digits to read in a name. */
const SEEDS = 1_000_000;

/**
 * For each original, the corpora that the recipes make of it. A variant that the run has already is taken from the
 * store, so it stays the same whatever has been upgraded. A dry run makes none, and has the original stand in.
 */
export async function variantsOf(
  originals: Packed[],
  { run, recipes, seed: fixed }: Variants & { run?: string },
  options: WorkOptions & { isDry?: boolean },
): Promise<Packed[][]> {
  const { isDry, onNotice } = options;
  if (recipes.every(({ length }) => length > 0))
    onNotice?.(`"${ORIGINAL}" is not among the variants, so this run alone will show no drop from it.`);
  await using store = run !== undefined && (!isDry || storeExists()) ? await openStore() : undefined;
  // The store's secret keeps two runs of one name apart.
  const seed = fixed ?? (store ? (await verdictSeed(store, `variants of ${run}`)) % SEEDS : randomInt(SEEDS));
  const earlier = store && run !== undefined ? await derivedIn(store, run) : [];

  const variantOf = async (original: Packed, operators: string[]): Promise<Packed | undefined> => {
    const { corpus, reference } = original;
    const known = earlier.find(
      ({ variant }) =>
        variant?.of === corpus.name && variant.seed === seed && recipeName(variant.operators) === recipeName(operators),
    );
    if (store && known?.variant?.hash === corpus.hash)
      return derived(original, await unpackCorpus(store, known.stored));
    if (isDry) {
      const name = known?.name ?? `${corpus.name}.${recipeName(operators)}`;
      return { ...original, reference: { ...reference, name, hash: '' } };
    }
    const made = await makeVariant(corpus, { operators, seed }, options);
    return made && derived(original, made);
  };

  const all: Packed[][] = [];
  for (const original of originals) {
    const own: (Packed | undefined)[] = [];
    for (const operators of recipes) own.push(operators.length > 0 ? await variantOf(original, operators) : original);
    all.push(own.filter((each) => each !== undefined));
  }
  if (all.flat().length === 0)
    throw new InputError('No recipe changes any of the corpora, so there is nothing to run.');
  return all;
}

/** There is none where the recipe finds nothing to change, which need not stop the other corpora. */
async function makeVariant(original: Corpus, recipe: Recipe, options: WorkOptions): Promise<Corpus | undefined> {
  await using machinery = await startMachinery(options);
  try {
    return await checkedVariant(original, recipe, machinery, options.onActivity);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (!(error instanceof Unchanged))
      throw new InputError(`${error.message}\nNothing was run. Leave that recipe out, or give another variant seed.`);
    options.onNotice?.(`${error.message} That variant is left out.`);
    return undefined;
  }
}

/** It keeps the original's folder, which holds the recording, and a reference that no command may see. */
function derived({ corpus, reference }: Packed, variant: Corpus): Packed {
  const packed = packedFrom({ ...variant, folder: corpus.folder }, reference.source);
  return { ...packed, reference: { ...packed.reference, isDerived: true } };
}

async function derivedIn(store: Store, run: string): Promise<Packed['reference'][]> {
  const oneForEach = new Map((await attemptsOf(store, run)).map(({ corpus, id }) => [corpus, id]));
  const references: Packed['reference'][] = [];
  for (const id of oneForEach.values()) references.push((await readAssignment(store, id)).corpus);
  return references.filter(({ isDerived }) => isDerived);
}
