import { groupBy } from '../../../system/collections.js';
import { compact, money, whole } from '../../../system/figures.js';
import { percent } from '../../../system/text.js';
import type { Figure } from '../schema.js';

/** Sentences under a table, in the terminal and on a page alike. One that does not apply is false. */
export type Notes = (string | false)[];

export const UNKNOWN = '–';

const MOST_LISTED = 8;

/** ` 62% (41–80)`. The ends are rounded outwards. */
export function share(figure: Figure): string {
  const ends = (low: number, high: number): string => `${percent(low).slice(0, -1)}–${Math.ceil(100 * high - 1e-9)}`;
  return cell(figure, (value) => percent(value).padStart(4), ends);
}

/** `+12 (-3 to +25)`, in percentage points. */
export function gap(figure: Figure): string {
  const signed = (points: number): string => points.toLocaleString('en-US', { signDisplay: 'exceptZero' });
  const ends = (low: number, high: number): string =>
    `${signed(Math.floor(100 * low + 1e-9))} to ${signed(Math.ceil(100 * high - 1e-9))}`;
  return cell(figure, (value) => signed(Math.round(100 * value)).padStart(4), ends);
}

export function tokens(figure: Figure): string {
  return cell(figure, rounded, (low, high) => `${rounded(low)}–${rounded(high)}`);
}

export function dollars(figure: Figure): string {
  return cell(figure, price, (low, high) => `${price(low).slice(1)}–${price(high).slice(1)}`);
}

export function decimal(figure: Figure, unit = ''): string {
  const fixed = (value: number): string => value.toFixed(2);
  return cell(
    figure,
    (value) => fixed(value) + unit,
    (low, high) => `${fixed(low)}–${fixed(high)}`,
  );
}

export function pValue(p: number | null): string {
  if (p === null) return UNKNOWN;
  return p < 0.001 ? '<0.001' : p.toFixed(3);
}

/** Corpora, and then attempts. */
export function nOf({ corpora, attempts }: Pick<Figure, 'corpora' | 'attempts'>): string {
  return `${corpora}/${whole(attempts)}`;
}

/** The tables of output prediction hold no other agent, and need not name it. */
export function shortName(entrant: string): string {
  return entrant.replace(/ \(predict-output\)(?=(#\d+)?$)/, '');
}

export function listed(names: string[]): string {
  const more = names.length - MOST_LISTED;
  return more > 1 ? `${names.slice(0, MOST_LISTED).join(', ')} and ${more} more` : names.join(', ');
}

/** What figures say of themselves, with one line for all that say the same. */
export function notesOn(figures: [entrant: string, column: string, figure: Figure][]): string[] {
  const entrants = new Set(figures.map(([entrant]) => entrant));
  const noted = figures.filter(([, , { note }]) => note !== null);
  const byColumn = [...groupBy(noted, ([, column, { note }]) => `${column}\n${note}`).values()].map((alike) => {
    const names = alike.map(([entrant]) => entrant);
    const whose = names.length === entrants.size ? '' : ` of ${listed(names)}`;
    return { column: alike[0]?.[1] ?? '', rest: `${whose}: ${alike[0]?.[2].note}.` };
  });
  return [...groupBy(byColumn, ({ rest }) => rest)].map(
    ([rest, alike]) => `For ${alike.map(({ column }) => column).join(', ')}${rest}`,
  );
}

function cell(
  { value, interval }: Figure,
  show: (value: number) => string,
  ends: (low: number, high: number) => string,
): string {
  if (value === null) return UNKNOWN;
  return interval ? `${show(value)} (${ends(interval.low, interval.high)})` : show(value);
}

function rounded(amount: number): string {
  return compact(Number(amount.toPrecision(3)));
}

/** A small cost must not read as none. */
export function price(amount: number): string {
  return amount > 0 && amount < 0.01
    ? `$${amount.toLocaleString('en-US', { maximumSignificantDigits: 2 })}`
    : money(amount);
}
