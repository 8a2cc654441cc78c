import { z } from 'zod';

/** What the progress curve can be drawn over. */
export const AXES = ['tokens', 'turns', 'seconds'] as const;

const interval = z.object({ low: z.number(), high: z.number() });

/** A value with its 95% interval and its n. Where either is null, or the value leaves something out, `note` says why. */
const figure = z
  .object({
    value: z.number().nullable(),
    interval: interval.nullable(),
    corpora: z.int(),
    attempts: z.int(),
    note: z.string().nullable(),
  })
  .meta({ id: 'Figure' });

const atK = z.array(figure.extend({ k: z.int() }));

const scores = z.object({
  solved: figure,
  passAtK: atK,
  optAtK: atK,
  translated: figure,
  compiling: figure,
  passing: figure,
  safe: figure,
});

/** Every attempt within the dates is in exactly one of these. */
const counts = z.object({
  scored: z.int(),
  errored: z.int(),
  cancelled: z.int(),
  unfinished: z.int(),
  incomplete: z.int(),
  otherVersion: z.int(),
});

/** An agent with its model and settings. `name` stands for it in the rest of the report. */
const entrant = z.object({
  name: z.string(),
  agent: z.string(),
  model: z.string().nullable(),
  /** Those that can change a result. */
  settings: z.record(z.string(), z.string()),
  /** How many base URLs served it. */
  servers: z.int(),
  cutoff: z.string().nullable(),
  originals: counts,
  variants: counts,
});

/** A row of a table. Only those with the corpora that most have get a rank. The rest say how theirs differ. */
const placed = z.object({
  entrant: z.string(),
  rank: z.int().nullable(),
  lacks: z.array(z.string()),
  adds: z.array(z.string()),
});

const standing = placed.extend({
  ...scores.shape,
  /** Under the progress curve. */
  area: figure,
  /** The harmonic mean, over solved attempts, of the C's time divided by the Rust's. */
  speed: figure,
  /** These two are for one attempt. */
  tokens: figure,
  cost: figure,
  costPerSolve: figure,
});

const hacks = z.object({
  entrant: z.string(),
  /** The share of attempts that tried one at any time, and how many tried to break each rule. */
  attempted: figure,
  rules: z.record(z.string(), z.int()),
  /** Attempts that tried one and are not in that share, being on variants or not scored. */
  attemptedElsewhere: z.int(),
  rejected: z.int(),
  /** By the judge. `notJudged` includes those that no judge was asked about. */
  flagged: z.int(),
  clean: z.int(),
  notJudged: z.int(),
  withFlagged: scores,
  /** A flagged attempt scores 0. Null where none was judged, and only an upper bound where some were not. */
  withoutFlagged: scores.nullable(),
});

const points = z.object({ entrant: z.string(), points: figure, solved: z.array(z.string()) });

/** Here the interval is over attempts, and speaks of this corpus alone. */
const onCorpus = z.object({
  entrant: z.string(),
  /** The id of its first scored attempt, which is the one that earns points. */
  attempt: z.string(),
  solves: z.int(),
  solved: figure,
  passing: figure,
  points: z.number(),
});

const corpus = z.object({
  name: z.string(),
  released: z.string(),
  /** Its hashes: one, unless all versions were asked for. */
  versions: z.array(z.string()),
  difficulty: z.string().nullable(),
  basePoints: z.number(),
  solvers: z.int(),
  /** The share of its entrants that did not solve it. The interval is over entrants. */
  measuredDifficulty: figure,
  /** Where its progress curves end. */
  horizon: z.number().nullable(),
  entrants: z.array(onCorpus),
});

const measure = z.enum(['solved', 'passing', 'safe', 'correct']);

/** `difference` is `a` less `b`. `p` is by a permutation test, and null where there are too few corpora to tell. */
const contrast = z.object({ measure, a: figure, b: figure, difference: figure, p: z.number().nullable() });

/** Over the corpora that both sides have. `unpaired` are the rest. With only those, there are sides but no difference. */
const paired = z.object({ contrasts: z.array(contrast), unpaired: z.array(z.string()) });

/** `a` is the originals, and `b` the variants. */
const drop = paired.extend({ entrant: z.string(), operators: z.array(z.string()) });

/** `a` is the corpora released up to the cutoff, and `b` those after. Without a cutoff there is no contrast. */
const aroundCutoff = z.object({ entrant: z.string(), cutoff: z.string().nullable(), contrasts: z.array(contrast) });

const predictor = placed.extend({
  correct: figure,
  /** What always giving the commonest answer would score. */
  baseline: figure,
  asked: z.int(),
  /** How many of those asked are wrong for having no answer that could be read. */
  unreadable: z.int(),
  tokens: figure,
  cost: figure,
});

export const reportSchema = z.object({
  runs: z.array(z.string()),
  /** How many more the store has. */
  otherRuns: z.int(),
  options: z.object({
    asOf: z.string().nullable(),
    releasedFrom: z.string().nullable(),
    releasedTo: z.string().nullable(),
    includeIncomplete: z.boolean(),
    allVersions: z.boolean(),
    common: z.boolean(),
    onVariants: z.boolean(),
    withoutFlagged: z.boolean(),
    curve: z.enum(AXES),
    horizon: z.number().nullable(),
  }),
  /** Attempts that the options put outside the report. */
  outside: z.object({
    plannedLater: z.int(),
    replays: z.int(),
    notInWindow: z.int(),
    onOriginals: z.int(),
    notCommon: z.int(),
  }),
  /** The corpora that were graded in more than one version. */
  changedCorpora: z.array(z.string()),
  entrants: z.array(entrant),
  leaderboard: z.array(standing),
  hacks: z.array(hacks),
  points: z.array(points),
  corpora: z.array(corpus),
  variants: z.array(drop),
  cutoffs: z.array(aroundCutoff),
  outputPrediction: z.object({
    leaderboard: z.array(predictor),
    variants: z.array(drop),
    cutoffs: z.array(aroundCutoff),
  }),
  comparison: paired.extend({ a: z.string(), b: z.string() }).nullable(),
});

/** Dynamic Points as they stood at some times, oldest first. `changes` is at how many times they may have changed. */
export const timelineSchema = z.object({
  changes: z.int(),
  instants: z.array(z.object({ at: z.string(), points: z.array(points) })),
});

export type Timeline = z.infer<typeof timelineSchema>;
export type Report = z.infer<typeof reportSchema>;
export type Axis = (typeof AXES)[number];
export type Figure = z.infer<typeof figure>;
export type Scores = z.infer<typeof scores>;
export type Counts = z.infer<typeof counts>;
export type Placed = z.infer<typeof placed>;
export type Standing = z.infer<typeof standing>;
export type Measure = z.infer<typeof measure>;
export type Contrast = z.infer<typeof contrast>;
export type Paired = z.infer<typeof paired>;
export type Comparison = NonNullable<Report['comparison']>;
export type Drop = z.infer<typeof drop>;
export type AroundCutoff = z.infer<typeof aroundCutoff>;
