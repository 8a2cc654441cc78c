import { closest } from 'fastest-levenshtein';

/** `"modle". The nearest is "model", and there are model, prices.` */
export function unknownName(name: string, known: string[]): string {
  if (known.length === 0) return `"${name}".`;
  const plain = (each: string): string => each.toLowerCase().replace(/[-_ ]/g, '');
  const nearest = known[known.map(plain).indexOf(closest(plain(name), known.map(plain)))];
  return `"${name}". The nearest is "${nearest}", and there are ${known.join(', ')}.`;
}
