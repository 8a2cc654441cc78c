import type { Basis, Predicted, Validated } from '../../jobs/predict/answer.js';
import type { LeftOut } from '../../jobs/predict/evidence.js';
import type { Interval } from '../../scores/interval.js';
import { sum } from '../../system/collections.js';
import { count, paragraphs, percent } from '../../system/text.js';
import { table } from './table.js';

const REASONS: Record<keyof LeftOut, string> = {
  errored: 'errored',
  cancelled: 'cancelled',
  unfinished: 'unfinished',
  incomplete: 'not complete (see --include-incomplete)',
  otherVersion: 'on another version of their corpus',
  sameAsTarget: 'on the target, or a copy or variant of it',
  sameAsSource: 'on a copy or variant of another source',
};

export function predictionView(answer: Predicted): string {
  const { entrant, sources, prediction } = answer;
  if (!prediction) return missingView(answer);
  const { corpus, estimate, interval, plainMean, effectiveSize, influence, measured, scope, functions } = prediction;
  const inAll = sum(sources.map((source) => source.functions));
  const figures = [
    ['estimate', `${percent(estimate)} passing, with a 95% interval of ${range(interval)}`],
    ['plain mean', `${percent(plainMean)}, of ${sources.length} corpora`],
    ['effective sample size', `${effectiveSize.toFixed(1)}, of ${count(inAll, 'function')}`],
    ...(measured === null ? [] : [['measured', `${percent(measured)}, which the estimate does not use`]]),
  ];
  const rows = sources.map((source, index) => [
    source.corpus,
    String(source.attempts),
    String(source.functions),
    percent(source.passing),
    percent(influence[index] ?? 0),
  ]);
  const lines = scope === 'graded' ? 'their lines in scope' : 'all their lines, since no grade gives those in scope';
  return paragraphs(
    `${entrant} on ${corpus}\n${table(figures)}`,
    warningsView(prediction.warnings),
    table([['source', 'attempts', 'functions', 'passing', 'influence'], ...rows], { right: [1, 2, 3, 4] }),
    `The target has ${count(functions, 'function')}, weighted by ${lines}.\n${basisView(answer)}`,
  );
}

export function validationView(answer: Validated): string {
  const { entrant, validation } = answer;
  if (!validation) return missingView(answer);
  const { corpora, errors, covered } = validation;
  const rows = corpora.map((each) => [
    each.corpus,
    ...[each.measured, each.estimate, each.plainMean, each.mixture].map(percent),
    range(each.interval),
    each.effectiveSize.toFixed(1),
  ]);
  const points = [errors.bis, errors.plainMean, errors.mixture].map((error) => (100 * error).toFixed(1));
  const heading = ['left out', 'measured', 'BIS', 'plain mean', 'mixture', '95% interval', 'effective size'];
  const last = ['mean error, points', '', ...points, `${covered} of ${corpora.length} hold`];
  return paragraphs(
    `${entrant}: the passing fraction of each corpus, predicted from the others`,
    table([heading, ...rows, last], { right: [1, 2, 3, 4, 5, 6] }),
    warningsView(validation.warnings),
    basisView(answer),
  );
}

function missingView({ missing, leftOut }: Predicted | Validated): string {
  return `There is too little to predict from. ${missing}${leftOutView(leftOut)}`;
}

function basisView({ embeddingModel, seed, leftOut }: Basis): string {
  return `Embeddings are by ${embeddingModel}, and the seed is ${seed}.${leftOutView(leftOut)}`;
}

function leftOutView(leftOut: LeftOut | null): string {
  const reasons = Object.entries(leftOut ?? {})
    .filter(([, attempts]) => attempts > 0)
    .map(([reason, attempts]) => `${attempts} ${REASONS[reason as keyof LeftOut]}`);
  return reasons.length > 0 ? `\nAttempts not used: ${reasons.join('; ')}.` : '';
}

function warningsView(warnings: string[]): string {
  return warnings.map((warning) => `Warning: ${warning}`).join('\n');
}

function range({ low, high }: Interval): string {
  return `${percent(low)} to ${Math.ceil(100 * high - 1e-9)}%`;
}
