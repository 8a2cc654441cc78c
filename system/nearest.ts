import { closest, distance } from 'fastest-levenshtein';

/** `"modle". The nearest is "model", and there are model, prices.` */
export function unknownName(name: string, known: string[]): string {
  if (known.length === 0) return `"${name}".`;
  const near = nearest(name, known);
  return `"${name}". ${near ? `The nearest is "${near}", and there` : 'There'} are ${known.join(', ')}.`;
}

/** The known name that this one spells, in any letter case and with any of `-`, `_` or nothing between its words. */
export function knownSpelling<Name extends string>(name: string, known: readonly Name[]): Name | undefined {
  return known.find((each) => plain(each) === plain(name));
}

/** A sentence to follow another, or nothing. For where the known names are too many to list. */
export function suggestion(name: string, known: string[]): string {
  const near = known.length > 0 && !known.includes(name) && nearest(name, known);
  return near ? ` The nearest is "${near}".` : '';
}

/** Whether a name is more likely a slip for a known one than a name of its own. */
export function isNearMiss(name: string, known: string[]): boolean {
  return known.some((each) => distance(plain(name), plain(each)) <= Math.min(2, each.length / 2.5));
}

/** None if all are far. But a name cut short, such as `context` for `context_tokens`, is many edits from the one that it means. */
function nearest(name: string, known: string[]): string | undefined {
  const longer = isNearMiss(name, known) ? [] : known.filter((each) => plain(each).includes(plain(name)));
  const candidates = longer.length > 0 ? longer : known;
  const best = closest(plain(name), candidates.map(plain));
  const isFar = longer.length === 0 && distance(plain(name), best) >= 0.75 * Math.max(name.length, best.length);
  return isFar ? undefined : candidates.find((each) => plain(each) === best);
}

function plain(name: string): string {
  return name.toLowerCase().replace(/[-_ ]/g, '');
}
