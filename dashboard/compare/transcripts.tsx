import { type ReactNode, useState } from 'react';
import { useLocation, useSearchParams } from 'wouter';
import { TranscriptTab } from '../attempt/transcript/tab.js';
import { type Both, EVENT_NAMES, LETTERS, Letter, SIDES, type Side, useHrefWith } from './sides.js';

/** `?step=` takes both to a step, until one has a place of its own. The keys move the one in focus, or else both. */
export function Transcripts({ both }: { both: Both }): ReactNode {
  const [[query], [, navigate]] = [useSearchParams(), useLocation()];
  const hrefWith = useHrefWith();
  const [focused, setFocused] = useState<Side>();
  const titles = stepTitlesOf(both);
  const step = SIDES.some((side) => query.has(EVENT_NAMES[side])) ? '' : (query.get('step') ?? '');
  const goToStep = (number: string): void =>
    navigate(hrefWith({ step: number, [EVENT_NAMES.a]: '', [EVENT_NAMES.b]: '' }), { replace: true });
  return (
    <>
      <div className="heading">
        <div className="controls">
          {titles.length > 0 && (
            <select aria-label="Step of both" value={step} onChange={({ target }) => goToStep(target.value)}>
              <option value="">Take both to a step…</option>
              {titles.map((title, index) => (
                <option key={title} value={index + 1}>
                  {title}
                </option>
              ))}
            </select>
          )}
        </div>
        <span className="muted">
          <kbd>j</kbd> <kbd>k</kbd> <kbd>Home</kbd> <kbd>End</kbd> move {focused ? LETTERS[focused] : 'both'}
        </span>
      </div>
      <div className="columns transcripts">
        {SIDES.map((side) => (
          <section
            key={side}
            aria-label={`Transcript of ${LETTERS[side]}`}
            onFocus={() => setFocused(side)}
            onBlur={() => setFocused(undefined)}
          >
            <h2>
              <Letter side={side} />
            </h2>
            <TranscriptTab attempt={both[side]} eventName={EVENT_NAMES[side]} hasKeys={(focused ?? side) === side} />
          </section>
        ))}
      </div>
    </>
  );
}

function stepTitlesOf({ a, b }: Both): string[] {
  return Array.from({ length: Math.max(a.steps.length, b.steps.length) }, (_, index) => {
    const titles = new Set([a, b].flatMap(({ steps }) => steps[index]?.title ?? []));
    return `${index + 1}. ${[...titles].join(' / ')}`;
  });
}
