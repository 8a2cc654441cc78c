import './transcript.css';
import { useVirtualizer } from '@tanstack/react-virtual';
import { type ReactNode, useMemo, useRef } from 'react';
import type { Attempt, Outline } from '../../../server/attempts/schema.js';
import { useApi } from '../../api.js';
import { useKeys } from '../../keys.js';
import { Loaded } from '../../parts/loaded.js';
import { useQueryValue } from '../../url.js';
import { attemptApi } from '../addresses.js';
import { Unfolded } from '../folded.js';
import { Contents } from './contents.js';
import { entriesOf } from './entries.js';
import { EntryView, UNLOADED_HEIGHT } from './entry.js';
import { Marked } from './part.js';
import { useHeldInView, usePlace } from './place.js';

/** Where a page has two, each keeps its place under an `eventName` of its own, and may leave the keys to the other. */
type Props = { attempt: Attempt; eventName?: string; hasKeys?: boolean };

export function TranscriptTab({ attempt, ...rest }: Props): ReactNode {
  const query = useApi<Outline>(`${attemptApi(attempt.id)}/outline`);
  return <Loaded query={query}>{(outline) => <Transcript attempt={attempt} outline={outline} {...rest} />}</Loaded>;
}

/** Only the entries in view are in the page, and only their part of the log is fetched. */
function Transcript({ attempt, outline, eventName, hasKeys = true }: Props & { outline: Outline }): ReactNode {
  const entries = useMemo(() => entriesOf(outline), [outline]);
  const { place, goTo, letGo } = usePlace(outline, attempt.state === 'running', eventName);
  const [unfold] = useQueryValue('unfold');
  const scroller = useRef<HTMLElement>(null);
  const { event } = place;
  const chosen = event === 'end' ? entries.length - 1 : entries.findLastIndex(({ from }) => from <= (event ?? 0));
  const virtualizer = useVirtualizer({
    count: entries.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => UNLOADED_HEIGHT,
    overscan: 2,
    initialOffset: chosen * UNLOADED_HEIGHT,
  });
  useHeldInView(virtualizer, place, chosen, letGo);

  const current = place.isHeld ? chosen : (virtualizer.range?.startIndex ?? 0);
  const move = (by: number): void => {
    const entry = entries[current + by];
    if (entry) goTo(entry.from);
  };
  useKeys(hasKeys ? { j: () => move(1), k: () => move(-1), Home: () => goTo(0), End: () => goTo('end') } : {});

  return (
    <div className="beside-list">
      <Contents
        attempt={attempt}
        outline={outline}
        inView={entries[current]?.from ?? 0}
        isAtEnd={place.isHeld && event === 'end'}
        goTo={goTo}
      />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: only what has the focus can be scrolled by keyboard */}
      <section ref={scroller} className="transcript" aria-label="Transcript" tabIndex={0}>
        <Marked value={event}>
          <div style={{ height: virtualizer.getTotalSize() }}>
            {virtualizer.getVirtualItems().map(({ index, start }) => (
              <div key={index} ref={virtualizer.measureElement} data-index={index} style={{ top: start }}>
                <Unfolded value={unfold === 'all' || (place.isUnfolded && index === chosen)}>
                  {entries[index] && <EntryView id={attempt.id} entry={entries[index]} />}
                </Unfolded>
              </div>
            ))}
          </div>
        </Marked>
      </section>
    </div>
  );
}
