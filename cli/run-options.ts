import { Option } from 'commander';
import { parseRecipe, recipeName, type Variants } from '../jobs/batch/recipes.js';
import type { Policy } from '../store/runs.js';
import { InputError } from '../system/errors.js';
import { dollars, repeatable, wholeNumber } from './options.js';

export type PolicyFlags = Omit<Partial<Policy>, 'maxCost'> & { maxRunCost?: number; detach?: boolean };

export type VariantFlags = { variant?: string[]; variantSeed?: number };

export function variantOptions(): Option[] {
  return [
    new Option(
      '--variant <recipe>',
      'run on the corpus rewritten by these operators, joined by +, or on the "original"; repeatable',
    ).argParser(repeatable),
    new Option('--variant-seed <number>', 'make the same variants again (default: new ones for each run)').argParser(
      wholeNumber(0),
    ),
  ];
}

export function variantsFrom({ variant, variantSeed: seed }: VariantFlags): Variants | undefined {
  if (!variant && seed !== undefined) throw new InputError('--variant-seed goes with --variant.');
  const recipes = variant?.map(parseRecipe);
  return recipes && { recipes: [...new Map(recipes.map((each) => [recipeName(each), each])).values()], seed };
}

/** How much one machine does at once. */
export function capacityOptions(): Option[] {
  return [
    new Option('--builds <count>', 'builds and practice grades at once (default: one for each core)'),
    new Option('--verdicts <count>', 'attempts graded for their verdict at once (default: 2)'),
  ].map((option) => option.argParser(wholeNumber(1)));
}

/** How `run` and `resume` work through many attempts. */
export function policyOptions(): Option[] {
  return [
    new Option('--concurrency <count>', 'attempts at once on each endpoint (default: 4)').argParser(wholeNumber(1)),
    ...capacityOptions(),
    new Option('--max-run-cost <dollars>', 'begin no attempt once the run has cost this much').argParser(dollars),
    new Option(
      '--retries <count>',
      "tries after errors that are not the model's (default: 3 in a batch, else 0)",
    ).argParser(wholeNumber(0, 100)),
    new Option('--detach', 'with TRANSLATE_EVAL_DB: leave the attempts to workers, and return'),
  ].map((option) => option.helpGroup('Many attempts:'));
}

/** Only what was given, so that it can be spread over a batch's or a stored policy. */
export function policyFrom({ concurrency, builds, verdicts, retries, maxRunCost }: PolicyFlags): Partial<Policy> {
  const all = { concurrency, builds, verdicts, retries, maxCost: maxRunCost };
  return Object.fromEntries(Object.entries(all).filter(([, value]) => value !== undefined));
}
