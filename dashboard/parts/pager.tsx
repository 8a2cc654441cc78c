import type { ReactNode } from 'react';
import { whole } from '../../system/figures.js';
import { useQueryValue } from '../url.js';

type Paging = { number: number; range: { offset: number; limit: number }; turnTo: (number: number) => void };

/** The page whose number the address gives under this name. */
export function usePage(name: string, size: number): Paging {
  const [given, set] = useQueryValue(name);
  const number = /^[1-9]\d{0,6}$/.test(given) ? Number(given) : 1;
  return { number, range: { offset: (number - 1) * size, limit: size }, turnTo: (to) => set(to > 1 ? `${to}` : '') };
}

export function Pager({ page, total, of }: { page: Paging; total: number; of: string }): ReactNode {
  const { number, range, turnTo } = page;
  const last = Math.max(1, Math.ceil(total / range.limit));
  if (last === 1 && number === 1) return null;
  const shown = number > last ? 'None' : `${whole(range.offset + 1)}–${whole(Math.min(total, number * range.limit))}`;
  const targets = { First: 1, Previous: Math.min(last, number - 1), Next: number + 1, Last: last };
  return (
    <nav className="controls pager" aria-label={`Pages of ${of}`}>
      <span className="muted">
        {shown} of {whole(total)} {of}
      </span>
      {Object.entries(targets).map(([label, target]) => {
        const leadsOn = target !== number && target >= 1 && target <= last;
        // A button that became `disabled` would drop the focus.
        return (
          <button key={label} type="button" aria-disabled={!leadsOn} onClick={() => leadsOn && turnTo(target)}>
            {label}
          </button>
        );
      })}
    </nav>
  );
}
