import './leaderboard.css';
import type { ReactNode } from 'react';
import type { Figure } from '../../jobs/report/schema.js';
import { gap, type Notes, nOf, share } from '../../jobs/report/wording/cells.js';

type Props = { figure: Figure; show?: (figure: Figure) => string };

/** In the words of `report`, with the interval set back. */
export function Estimate({ figure, show = share }: Props): ReactNode {
  const [value, interval] = show(figure)
    .trim()
    .split(/ (?=\()/);
  return (
    <span className="estimate" title={[`n ${nOf(figure)}`, figure.note].filter(Boolean).join(': ')}>
      {value} {interval && <small>{interval}</small>}
    </span>
  );
}

/** With its interval drawn: from 0 to 100%, or for a difference from -100 to +100. */
export function Drawn({ figure, colour, isGap }: { figure: Figure; colour: string; isGap?: boolean }): ReactNode {
  const { value, interval } = figure;
  const at = (amount: number): number => 100 * Math.min(1, Math.max(0, isGap ? (amount + 1) / 2 : amount));
  return (
    <span className="drawn">
      <span className={isGap ? 'whisker about-zero' : 'whisker'} style={{ color: colour }} aria-hidden="true">
        {interval && <span style={{ left: `${at(interval.low)}%`, right: `${100 - at(interval.high)}%` }} />}
        {value !== null && <i style={{ left: `${at(value)}%` }} />}
      </span>
      <Estimate figure={figure} show={isGap ? gap : share} />
    </span>
  );
}

export function NoteList({ notes }: { notes: Notes }): ReactNode {
  const shown = [...new Set(notes)].filter((note) => note !== false);
  return (
    shown.length > 0 && (
      <ul className="notes">
        {shown.map((note) => (
          <li key={note}>{note}</li>
        ))}
      </ul>
    )
  );
}
