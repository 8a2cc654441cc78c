// Measures how often the report's 95% intervals hold the true value, on simulated corpora. docs/report.md has the table.
import { amountMean, difference, type Estimate, meanShare, pairedMean, ratio } from '../scores/estimate.js';
import { passAtK } from '../scores/pass-at-k.js';
import { seededRandom, standardNormal } from '../scores/random.js';
import { mean } from '../system/collections.js';

const CORPORA = [1, 2, 3, 5, 11, 30];
const ROUNDS = 2000;
const REPEATS = 5;

/** A true value, and a way to estimate it from so many new corpora. */
type World = { truth: number; estimate: (corpora: number) => Estimate | { value: number } };

const random = seededRandom(1);
const times = <Item>(count: number, draw: () => Item): Item[] => new Array(count).fill(0).map(draw);
const normal = (): number => standardNormal(random);
const logistic = (x: number): number => 1 / (1 + Math.exp(-x));
const solves = (chance: number, attempts = REPEATS): number =>
  times(attempts, random).filter((each) => each < chance).length;
const rate = (skill: number): number => solves(logistic(skill)) / REPEATS;
const expected = (draw: () => number): number => mean(times(100_000, draw));

const bounded = (draw: () => number, estimate = meanShare): World => ({
  truth: expected(draw),
  estimate: (corpora) => estimate(times(corpora, draw)),
});

/** From a weak model to a strong one, on corpora that are alike and on ones that differ widely. */
const across = (world: (skill: number, spread: number) => World): World[] =>
  [-3, -1.5, 0, 1.5, 3].flatMap((skill) => [0.5, 3].map((spread) => world(skill, spread)));

const amount = (spread: number): World => ({
  truth: Math.exp(spread ** 2 / 2),
  estimate: (corpora) => amountMean(times(corpora, () => Math.exp(spread * normal()))),
});

function pairedDifference(skill: number, spread: number): World {
  return bounded(() => {
    const ease = spread * normal();
    return rate(skill + ease) - rate(ease);
  }, pairedMean);
}

function gap(skill: number, spread: number): World {
  const [before, after] = [() => rate(skill + spread * normal()), () => rate(spread * normal())];
  return {
    truth: expected(before) - expected(after),
    estimate: (corpora) => difference(meanShare(times(corpora, before)), meanShare(times(corpora, after))),
  };
}

/** A corpus that costs more is also solved less often. */
function costPerSolve(skill: number, spread: number): World {
  const draw = (): { cost: number; solved: number } => {
    const size = normal();
    return { cost: Math.exp(size), solved: rate(skill - spread * size) };
  };
  return {
    truth: Math.exp(0.5) / expected(() => draw().solved),
    estimate: (corpora) => {
      const drawn = times(corpora, draw);
      const [cost, solved] = [amountMean(drawn.map(({ cost }) => cost)), meanShare(drawn.map(({ solved }) => solved))];
      return 'low' in cost && solved.value > 0 ? ratio(cost, solved) : { value: Number.NaN };
    },
  };
}

const FIGURES: Record<string, World[]> = {
  'Solve rate, 1 attempt': across((skill, spread) => bounded(() => solves(logistic(skill + spread * normal()), 1))),
  'Solve rate, 5 attempts': across((skill, spread) => bounded(() => rate(skill + spread * normal()))),
  'pass@3 of 5': across((skill, spread) =>
    bounded(() => passAtK(REPEATS, solves(logistic(skill + spread * normal())), 3) ?? Number.NaN),
  ),
  'A fraction': across((skill, spread) => bounded(() => logistic(skill + spread * normal()))),
  'A fraction with rare collapses': [0.05, 0.1, 0.2, 0.3].map((chance) => bounded(() => (random() < chance ? 0 : 0.9))),
  'Paired difference': across(pairedDifference),
  'Paired drop on a few corpora only': [0.05, 0.1, 0.2, 0.3].map((chance) =>
    bounded(() => solves(chance, 1), pairedMean),
  ),
  'Gap at a cutoff, n on each side': across(gap),
  'Tokens, cost or speed': [0.3, 1].map(amount),
  'The same, spread very widely': [amount(1.5)],
  'Cost per solve': across(costPerSolve),
};

/** Of the rounds that give an interval. */
function coverage({ truth, estimate }: World, corpora: number): number {
  const intervals = times(ROUNDS, () => estimate(corpora)).filter((each): each is Estimate => 'low' in each);
  return mean(intervals.map(({ low, high }) => Number(low <= truth && truth <= high)));
}

console.log(
  `| Figure | ${CORPORA.map((count) => `n = ${count}`).join(' | ')} |\n|${' --- |'.repeat(CORPORA.length + 1)}`,
);
for (const [name, worlds] of Object.entries(FIGURES)) {
  const worst = CORPORA.map((count) => Math.min(...worlds.map((world) => coverage(world, count))));
  console.log(
    `| ${name} | ${worst.map((share) => (share >= 0 ? `${(100 * share).toFixed(1)}%` : 'none')).join(' | ')} |`,
  );
}
