import { setImmediate as letOthersRun } from 'node:timers/promises';
import { type Embedder, type EmbeddingOptions, embedderFor } from '../../agent/embeddings/embedder.js';
import { loadCorpus } from '../../corpora/corpus.js';
import { fitIwae } from '../../scores/predict/iwae.js';
import { type Fold, foldOf, leaveOneOut } from '../../scores/predict/leave-one-out.js';
import { passingFraction, predictionOf } from '../../scores/predict/prediction.js';
import { type Item, importanceWeights } from '../../scores/predict/weights.js';
import { InputError } from '../../system/errors.js';
import type { Basis, Predicted, Validated } from './answer.js';
import { sameness, shortage, validationWarnings, warningsOf } from './doubts.js';
import { type Evidence, type EvidenceOptions, readEvidence } from './evidence.js';

export type PredictOptions = EvidenceOptions & EmbeddingOptions & { seed: number };

/** `corpora` has the embedded sources, and then any target. */
type Gathered = { basis: Basis } & ({ missing: string } | { missing: null; evidence: Evidence; corpora: Item[][] });

/** Estimates an entrant's passing fraction on a corpus from its results on others. The entrant is not called. */
export async function predict(nameOrPath: string, options: PredictOptions): Promise<Predicted> {
  const gathered = await gather(options, nameOrPath);
  if (gathered.missing !== null) return { ...gathered.basis, missing: gathered.missing, prediction: null };
  const { basis, evidence, corpora } = gathered;
  const { sources, target } = evidence as Required<Evidence>;
  const [source, items] = [corpora.slice(0, -1).flat(), corpora.at(-1) ?? []];

  options.onActivity('fitting the densities');
  const weights = importanceWeights(source, items, fitIwae, options.seed);
  const outcomes = sources.map(({ functions }) => functions);
  const found = predictionOf(outcomes, weights, items);
  const { name: corpus, scope, measured } = target;
  const warnings = warningsOf(found, sources, items);
  const prediction = { corpus, functions: items.length, scope, ...found, measured, warnings };
  return { ...basis, missing: null, prediction };
}

/** Predicts each corpus that an entrant has run from the others, to show how far `predict` can be trusted for it. */
export async function crossValidate(options: PredictOptions): Promise<Validated> {
  const gathered = await gather(options);
  if (gathered.missing !== null) return { ...gathered.basis, missing: gathered.missing, validation: null };
  const { basis, evidence, corpora } = gathered;

  const folds: Fold[] = [];
  for (const [index, { name }] of evidence.sources.entries()) {
    options.onActivity(`fitting the densities for ${name}, corpus ${index + 1} of ${corpora.length}`);
    // Or else neither the progress line nor Ctrl-C would get a turn.
    await letOthersRun();
    folds.push(foldOf(corpora, index, options.seed));
  }
  const outcomes = evidence.sources.map(({ functions }) => functions);
  const found = leaveOneOut(outcomes, folds);
  const named = found.corpora.map(({ influence: _, ...row }, index) => ({
    corpus: basis.sources[index]?.corpus ?? '',
    ...row,
  }));
  return { ...basis, missing: null, validation: { ...found, corpora: named, warnings: validationWarnings(found) } };
}

/** Nothing is embedded until it is clear that there is enough. */
async function gather(options: PredictOptions, nameOrPath?: string): Promise<Gathered> {
  const embedder = await embedderFor(options);
  const corpus = nameOrPath === undefined ? undefined : await loadCorpus(nameOrPath, options);
  const evidence = await readEvidence(options, corpus);
  const basis = basisOf(evidence, embedder, options);
  if (!evidence) return { basis, missing: 'It takes graded translations, and the store has none.' };
  const lack = shortage(evidence);
  if (lack) return { basis, missing: lack };

  const corpora: Item[][] = [];
  for (const { name, functions } of [...evidence.sources, ...(evidence.target ? [evidence.target] : [])]) {
    corpora.push(await embedder.embed(functions, (doing) => options.onActivity(`embedding ${name}: ${doing}`)));
  }
  requireOneLength(corpora.flat(), embedder);
  const missing = sameness(corpora.flat());
  return missing ? { basis, missing } : { basis, missing: null, evidence, corpora };
}

function requireOneLength(items: Item[], { name }: Embedder): void {
  if (new Set(items.map(({ embedding }) => embedding.length)).size === 1) return;
  throw new InputError(
    `The embeddings of ${name} differ in length, so it has changed since some were cached. ` +
      'Run: translate-eval cache clear --keep-downloads',
  );
}

function basisOf(evidence: Evidence | undefined, embedder: Embedder, { model, seed }: PredictOptions): Basis {
  const sources = (evidence?.sources ?? []).map(({ name, attempts, functions }) => ({
    corpus: name,
    attempts,
    functions: functions.length,
    passing: passingFraction(functions),
  }));
  const entrant = evidence?.entrant ?? model ?? null;
  return { entrant, embeddingModel: embedder.name, seed, sources, leftOut: evidence?.leftOut ?? null };
}
