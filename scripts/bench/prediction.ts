import { type Embedder, embedderFor } from '../../agent/embeddings/embedder.js';
import { catalogNames } from '../../corpora/catalog.js';
import { loadCorpus } from '../../corpora/corpus.js';
import { likelyFunctions } from '../../jobs/predict/functions.js';
import { wilson } from '../../scores/interval.js';
import { foldOf, leaveOneOut, type Validation } from '../../scores/predict/leave-one-out.js';
import type { Item } from '../../scores/predict/weights.js';
import { type Random, seededRandom } from '../../scores/random.js';
import { mean } from '../../system/collections.js';
import type { Toolchain } from '../../system/toolchain.js';
import type { Row } from './measure.js';

/** `code` has no comments or strings. */
type Sample = Item & { file: string; code: string };

/** Given the luck of one corpus, which of its functions pass. */
type Rule = (random: Random) => (sample: Sample) => boolean;

const SEEDS = [0, 1, 2];

/** Of each rule for each seed. Only those of chance differ from one to the next. */
const DRAWS = 100;

const failsWith = (pattern: RegExp, most = 0): Rule => {
  return () => (sample) => (sample.code.match(pattern)?.length ?? 0) <= most;
};

/** Synthetic outcomes: no model had them. */
const RULES: Record<string, Rule> = {
  'fails with over 10 uses of a pointer': failsWith(/->|\[|[(=,;{]\s*\*/g, 10),
  'fails with over 40 statements': failsWith(/;/g, 40),
  'fails with a loop': failsWith(/\b(for|while)\b/g),
  'fails with a shift': failsWith(/<<|>>/g),
  'each function by chance': (random) => () => random() < 0.6,
  'each file by chance': (random) => {
    const luck = new Map<string, number>();
    return ({ file }) => (luck.get(file) ?? luck.set(file, random()).get(file) ?? 0) < 0.6;
  },
  'each corpus at its own rate': (random) => {
    const rate = random();
    return () => random() < rate;
  },
  'each corpus whole, 6 in 10': (random) => always(random() < 0.6),
  'each corpus whole, 9 in 10': (random) => always(random() < 0.9),
};

/** Leaves out each corpus of the catalog in turn, with real embeddings. The ratio is of BIS's error to the plain mean's. */
export async function predictionErrors(toolchain: Toolchain): Promise<Row[]> {
  const embedder = await embedderFor({});
  const corpora: Sample[][] = [];
  for (const name of catalogNames()) corpora.push(await samplesOf(name, toolchain, embedder));
  const foldsBySeed = SEEDS.map((seed) => corpora.map((_, index) => foldOf(corpora, index, seed)));

  return Object.entries(RULES).map(([name, rule]) => {
    const random = seededRandom(0);
    const draw = () =>
      corpora.map((samples) => {
        const passes = rule(random);
        return samples.map((sample) => ({ share: sample.share, passing: Number(passes(sample)) }));
      });
    const trials = foldsBySeed.flatMap((folds) => Array.from({ length: DRAWS }, () => leaveOneOut(draw(), folds)));
    return rowOf(`predict, ${corpora.flat().length} functions, ${name}`, trials);
  });
}

async function samplesOf(name: string, toolchain: Toolchain, embedder: Embedder): Promise<Sample[]> {
  const functions = await embedder.embed(await likelyFunctions(await loadCorpus(name), toolchain), () => {});
  return functions.map((each) => ({
    ...each,
    code: each.text.replace(/\/\*.*?\*\/|\/\/[^\n]*|"(\\.|[^"\\])*"|'(\\.|[^'\\])*'/gs, ' '),
  }));
}

function rowOf(what: string, trials: Validation[]): Row {
  const error = (method: keyof Validation['errors']): number => mean(trials.map(({ errors }) => errors[method]));
  const all = trials.flatMap(({ corpora }) => corpora);
  const coveredIfIndependent = all.map(({ estimate, effectiveSize, measured }) => {
    const { low, high } = wilson(estimate, effectiveSize);
    return Number(low <= measured && measured <= high);
  });
  const figures = {
    BIS: error('bis'),
    'plain mean': error('plainMean'),
    mixture: error('mixture'),
    'BIS closer': mean(
      all.map((each) => Number(Math.abs(each.estimate - each.measured) < Math.abs(each.plainMean - each.measured))),
    ),
    covered: mean(trials.map(({ covered, corpora }) => covered / corpora.length)),
    width: mean(all.map(({ interval }) => interval.high - interval.low)),
    'covered if independent': mean(coveredIfIndependent),
  };
  const detail = Object.entries(figures).map(([name, figure]) => `${name} ${(100 * figure).toFixed(1)}%`);
  const size = `effective size ${mean(all.map(({ effectiveSize }) => effectiveSize)).toFixed(0)}`;
  return { what, ratio: figures.BIS / figures['plain mean'], detail: [...detail, size].join(', ') };
}

function always(passes: boolean): () => boolean {
  return () => passes;
}
