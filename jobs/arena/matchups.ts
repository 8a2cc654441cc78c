import { type Random, shuffled } from '../../scores/random.js';
import { groupBy } from '../../system/collections.js';
import type { Contender } from './contenders.js';

/** On one corpus, before two entrants are taken to have written the same. */
const MOST_TRIES = 4;

/**
 * Pairs of attempts in a random order, with their sides at random. Each two entrants that can meet are as likely to
 * come first as any other two, however many attempts they have, and then so is each corpus that they share.
 */
export function* matchups(contenders: Contender[], random: Random): Generator<[Contender, Contender]> {
  const entrants = [...groupBy(contenders, ({ entrant }) => entrant).values()].map((own) =>
    groupBy(own, ({ version }) => version),
  );
  const pairs = entrants.flatMap((one, index) => entrants.slice(0, index).map((other) => [one, other] as const));
  for (const [one, other] of shuffled(pairs, random)) {
    const shared = [...one.keys()].filter((version) => other.has(version));
    for (const version of shuffled(shared, random)) {
      const [ours = [], theirs = []] = [one, other].map((each) => shuffled(each.get(version) ?? [], random));
      for (let index = 0; index < Math.min(MOST_TRIES, Math.max(ours.length, theirs.length)); index++) {
        const [a, b] = [ours[index % ours.length], theirs[index % theirs.length]] as [Contender, Contender];
        yield random() < 0.5 ? [a, b] : [b, a];
      }
    }
  }
}

/** Those of which two entrants have solved one version. */
export function contestedCorpora(contenders: Contender[]): string[] {
  const contested = [...groupBy(contenders, ({ version }) => version).values()].filter(
    (all) => new Set(all.map(({ entrant }) => entrant)).size > 1,
  );
  return [...new Set(contested.flat().map(({ corpus }) => corpus))].sort();
}
