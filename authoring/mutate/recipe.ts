import type { Variant } from '../../corpora/variant.js';
import { InputError } from '../../system/errors.js';
import { knownSpelling, unknownName } from '../../system/nearest.js';

export type Recipe = Pick<Variant, 'operators' | 'seed'>;

/** In the order in which they are applied, so that what one adds is unfolded and renamed too. */
export const OPERATORS = [
  'augment-conditions',
  'for-to-while',
  'unfold-constants',
  'rename-sequential',
  'rename-random',
  'strip-comments',
  'disguise-files',
] as const;

export type OperatorName = (typeof OPERATORS)[number];

export const COMBINATIONS: ReadonlyMap<string, OperatorName[]> = new Map([
  ['loops-constants-names', ['for-to-while', 'unfold-constants', 'rename-random']],
  ['conditions-constants-names', ['augment-conditions', 'unfold-constants', 'rename-sequential']],
  ['conditions-loops-constants', ['augment-conditions', 'for-to-while', 'unfold-constants']],
]);

/**
 * The operators that a user means by names of operators and combinations, listed or joined by `+` or `,`. Every
 * spelling of one recipe gives the same list.
 */
export function parseOperators(spelling: string | string[]): OperatorName[] {
  const known = [...OPERATORS, ...COMBINATIONS.keys()];
  const written = [spelling].flat().flatMap((each) => each.split(/[+,]/).map((name) => name.trim()));
  const names = written.map((name) => knownSpelling(name, known) ?? name);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) throw new InputError(`There is no operator ${unknownName(unknown, known)}`);
  if (names.length === 0) throw new InputError(`A variant needs an operator. There are ${known.join(', ')}.`);

  const wanted = new Set(names.flatMap((name) => COMBINATIONS.get(name) ?? name));
  if (wanted.has('rename-sequential') && wanted.has('rename-random')) {
    throw new InputError(`${names.join('+')} has both rename-sequential and rename-random. Choose one.`);
  }
  return OPERATORS.filter((name) => wanted.has(name));
}
