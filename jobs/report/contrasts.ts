import { difference, pairedMean } from '../../scores/estimate.js';
import { groupTest, pairedTest } from '../../scores/permutation.js';
import { groupBy, mean } from '../../system/collections.js';
import { InputError } from '../../system/errors.js';
import { type Entrant, findEntrant } from './entrants.js';
import { byCorpus, corporaOf, estimateOf, figureOf, meansOf, missing, shareOf } from './figures.js';
import { MEASURES } from './measures.js';
import { isUpTo } from './options.js';
import type { AroundCutoff, Contrast, Drop, Measure, Paired, Report } from './schema.js';
import type { Entry, Scored } from './select.js';
import { isPredictor } from './wording/entrants.js';

export function compare(entries: Entry[], entrants: Entrant[], names: [string, string]): Report['comparison'] {
  const [a, b] = names.map((name) => findEntrant(entrants, name)) as [Entrant, Entrant];
  if (a === b) throw new InputError(`Both names mean ${a.name}. Name two entrants to compare.`);
  if (isPredictor(a) !== isPredictor(b)) {
    throw new InputError(`${a.name} and ${b.name} did different tasks, so they cannot be compared.`);
  }
  const scoredOf = (wanted: Entrant): Scored[] => entries.find(({ entrant }) => entrant === wanted)?.originals ?? [];
  const measures: Measure[] = isPredictor(a) ? ['correct'] : ['solved', 'passing', 'safe'];
  return { a: a.name, b: b.name, ...paired(scoredOf(a), scoredOf(b), measures) };
}

/** One for each set of operators. Variants that differ only in their seed are repeats. */
export function dropsOf({ entrant, originals, variants }: Entry): Drop[] {
  const operatorsOf = ({ result }: Scored): string => result.corpus.variant?.operators.join(' ') ?? '';
  return [...groupBy(variants, operatorsOf)]
    .map(([key, own]): Drop => {
      const varied = new Set(corporaOf(own));
      const theirOriginals = originals.filter(({ corpus }) => varied.has(corpus));
      return { entrant: entrant.name, operators: key.split(' '), ...paired(theirOriginals, own, measuresOf(entrant)) };
    })
    .sort((a, b) => a.operators.length - b.operators.length || (a.operators.join() < b.operators.join() ? -1 : 1));
}

/** A cutoff is the end of the training data, so a corpus of that very day or month comes before it. */
export function aroundCutoff({ entrant, originals }: Entry): AroundCutoff {
  const { name, cutoff } = entrant;
  if (cutoff === null) return { entrant: name, cutoff, contrasts: [] };
  // Where a corpus has several dates, some of it could be seen from the earliest.
  const seen = new Set(corporaOf(originals.filter(({ result }) => isUpTo(result.corpus.released, cutoff))));
  const before = originals.filter(({ corpus }) => seen.has(corpus));
  const after = originals.filter(({ corpus }) => !seen.has(corpus));
  return { entrant: name, cutoff, contrasts: measuresOf(entrant).map((measure) => unpaired(before, after, measure)) };
}

function measuresOf(entrant: Entrant): Measure[] {
  return isPredictor(entrant) ? ['correct'] : ['solved', 'passing'];
}

function paired(allA: Scored[], allB: Scored[], measures: Measure[]): Paired {
  const [ofA, ofB] = [new Set(corporaOf(allA)), new Set(corporaOf(allB))];
  const [a, b] = [allA.filter(({ corpus }) => ofB.has(corpus)), allB.filter(({ corpus }) => ofA.has(corpus))];
  const contrastOf = (measure: Measure): Contrast => {
    const valuesOf = (side: Scored[]): number[][] => byCorpus(side).map(([, own]) => own.map(MEASURES[measure]));
    const valuesOfB = valuesOf(b);
    const pairs = valuesOf(a).map((values, index): [number[], number[]] => [values, valuesOfB[index] ?? []]);
    const differences = pairs.map(([x, y]) => mean(x) - mean(y));
    return {
      ...(a.length > 0 ? sidesOf(a, b, measure) : sidesOf(allA, allB, measure)),
      difference:
        a.length > 0 ? figureOf([...a, ...b], pairedMean(differences)) : missing([], 'no corpus is on both sides'),
      p: pairedTest(pairs) ?? null,
    };
  };
  return {
    contrasts: measures.map(contrastOf),
    unpaired: corporaOf([...allA, ...allB]).filter((corpus) => ofA.has(corpus) !== ofB.has(corpus)),
  };
}

function unpaired(a: Scored[], b: Scored[], measure: Measure): Contrast {
  const sides = sidesOf(a, b, measure);
  const [ofA, ofB, all] = [estimateOf(sides.a), estimateOf(sides.b), [...a, ...b]];
  return {
    ...sides,
    difference: ofA && ofB ? figureOf(all, difference(ofA, ofB)) : missing(all, 'one side has no corpus'),
    p: groupTest(meansOf(a, MEASURES[measure]), meansOf(b, MEASURES[measure])) ?? null,
  };
}

function sidesOf(a: Scored[], b: Scored[], measure: Measure): Pick<Contrast, 'measure' | 'a' | 'b'> {
  return { measure, a: shareOf(a, MEASURES[measure]), b: shareOf(b, MEASURES[measure]) };
}
