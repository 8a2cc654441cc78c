import { parseOperators } from '../../authoring/mutate/recipe.js';
import { InputError } from '../../system/errors.js';

/** The variants axis of a run. A recipe is its operators, and the original's has none. */
export type Variants = { recipes: string[][]; seed?: number };

export const ORIGINAL = 'original';

/** One entry of the axis: `original`, or operators and combinations, listed or joined by `+`. */
export function parseRecipe(spelling: string | string[]): string[] {
  const names = [spelling].flat();
  if (names.join().trim().toLowerCase() === ORIGINAL) return [];
  if (names.some((name) => name.includes(',')))
    throw new InputError(
      `"${spelling}" could be one variant or several. Join one's operators by +, or list each apart.`,
    );
  try {
    return parseOperators(names);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`${error.message} The corpus as it is goes by "${ORIGINAL}", on its own.`);
  }
}

export function recipeName(operators: string[]): string {
  return operators.join('+') || ORIGINAL;
}
