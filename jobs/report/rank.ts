import { groupBy } from '../../system/collections.js';
import { corporaOf } from './figures.js';
import type { Figure, Placed } from './schema.js';
import type { Entry } from './select.js';

/** Means that differ only by the order of their additions are a tie. */
const TOLERANCE = 1e-9;

/**
 * A row for each entrant with a scored attempt, best first by `merit`. Scores on different corpora cannot be compared, so
 * only entrants with the commonest set of corpora are ranked, and the rest follow.
 */
export function ranked<Row>(
  entries: Entry[],
  rowOf: (entry: Entry) => Row,
  merit: (row: Row) => Figure[],
): (Placed & Row)[] {
  const rows = entries
    .filter(({ originals }) => originals.length > 0)
    .map((entry) => ({ name: entry.entrant.name, corpora: corporaOf(entry.originals), row: rowOf(entry) }));
  const lead = (a: Row, b: Row): number =>
    merit(a)
      .map(({ value }, index) => (value ?? 0) - (merit(b)[index]?.value ?? 0))
      .find((gap) => Math.abs(gap) > TOLERANCE) ?? 0;
  rows.sort((a, b) => lead(b.row, a.row));

  const [peers = []] = [...groupBy(rows, ({ corpora }) => corpora.join('\n')).values()].sort(
    (a, b) => b.length - a.length || (b[0]?.corpora.length ?? 0) - (a[0]?.corpora.length ?? 0),
  );
  const usual = peers[0]?.corpora ?? [];
  return [...new Set([...peers, ...rows])].map((each) => ({
    entrant: each.name,
    rank: peers.includes(each) ? 1 + peers.filter(({ row }) => lead(row, each.row) > 0).length : null,
    lacks: usual.filter((corpus) => !each.corpora.includes(corpus)),
    adds: each.corpora.filter((corpus) => !usual.includes(corpus)),
    ...each.row,
  }));
}
