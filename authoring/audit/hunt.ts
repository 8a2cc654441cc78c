import { join } from 'node:path';
import { type Fuzzed, fuzz } from '../../graders/fuzz/fuzz.js';
import type { Plan } from '../../graders/fuzz/plan.js';
import { programsFor } from '../../graders/fuzz/programs.js';
import type { Grader } from '../../graders/grader.js';
import { EvaluatorError } from '../../system/errors.js';
import { plansFor, type Stage } from './budget.js';
import type { Build } from './plant.js';
import type { Budget, Catch } from './report.js';

/** Compares a build with the oracle as if it were a candidate. Every probe gets a glance before any gets the rest. */
export async function hunt(
  grader: Grader,
  build: Build,
  budgets: Budget[],
  seed: number,
  stages: Stage[],
): Promise<Catch | undefined> {
  const costOf = ({ probe }: Budget): number => grader.studyOf(probe).guide.costs[0] ?? 0;
  const open = new Set(budgets.toSorted((a, b) => costOf(a) - costOf(b)));
  for (const stage of stages) {
    for (const budget of open) {
      const { probe } = budget;
      const plan = plansFor(budget, grader.studyOf(probe).guide, seed)[stage];
      const { counterexample, exhaustive } = await compare(grader, probe, build.path, plan);
      if (counterexample) return { probe, failure: counterexample.kind };
      if (exhaustive) open.delete(budget);
    }
  }
  return undefined;
}

/** A probe that fails the C itself would seem to catch every fault. */
export async function requireNoFalseCatch(
  grader: Grader,
  original: Build,
  budgets: Budget[],
  seed: number,
): Promise<void> {
  const found = await hunt(grader, original, budgets, seed, ['glance']);
  if (!found) return;
  throw new EvaluatorError(
    `${found.probe} fails the C of ${grader.corpus.name} with no fault in it (${found.failure}). Try "corpus check".`,
  );
}

function compare({ workers, setup }: Grader, probe: string, folder: string, plan: Plan): Promise<Fuzzed> {
  const programs = { ...programsFor(setup, probe, { candidate: join(folder, probe) }), isCandidateC: true };
  return fuzz(workers, programs, { plan, isRough: true });
}
