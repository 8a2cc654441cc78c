import type { Virtualizer } from '@tanstack/react-virtual';
import { useEffect, useLayoutEffect, useState } from 'react';
import type { Outline } from '../../../server/attempts/schema.js';
import { useQueryValue } from '../../url.js';

export type Target = number | 'end';

/** Where the reader asked to be. It is held in view until they scroll, and unfolded if a link led there. */
export type Place = { event: Target | undefined; isHeld: boolean; isUnfolded: boolean };

/** By these a reader takes the scrolling over. */
const GESTURES = ['wheel', 'touchmove', 'pointerdown', 'keydown'] as const;

/** In pixels. What is marked inside an entry is shown with some of what led to it. */
const [ROOM_ABOVE, MOST_CONTEXT] = [4, 160];

/** From `?event=`, which is a sequence or `end`, or from `?step=`. An attempt that runs opens at its end. */
export function usePlace(
  { steps }: Outline,
  isRunning: boolean,
  eventName = 'event',
): { place: Place; goTo: (event: Target) => void; letGo: () => void } {
  const [[named, setEvent], [step]] = [useQueryValue(eventName), useQueryValue('step')];
  const linked = named === 'end' ? named : /^\d+$/.test(named) ? Number(named) : steps[Number(step) - 1];
  const arriveAt = (event: Place['event']): Place => ({
    event,
    isHeld: event !== undefined,
    isUnfolded: /^\d/.test(named),
  });
  const [place, setPlace] = useState(() => arriveAt(linked ?? (isRunning ? 'end' : undefined)));
  const [followed, setFollowed] = useState(linked);
  if (linked !== followed) {
    setFollowed(linked);
    if (linked !== place.event) setPlace(arriveAt(linked));
  }
  return {
    place,
    goTo(event) {
      setPlace({ event, isHeld: true, isUnfolded: false });
      setEvent(String(event));
    },
    letGo: () => setPlace((now) => (now.isHeld ? { ...now, isHeld: false } : now)),
  };
}

/** Entries change their heights as they load, and each change renders anew. So one scroll would not stay on its mark. */
export function useHeldInView(
  virtualizer: Virtualizer<HTMLElement, Element>,
  { event, isHeld }: Place,
  index: number,
  letGo: () => void,
): void {
  virtualizer.shouldAdjustScrollPositionOnItemSizeChange = isHeld ? () => false : undefined;
  useLayoutEffect(() => {
    const scroller = virtualizer.scrollElement;
    if (!scroller || !isHeld) return;
    const marked = scroller.querySelector('[aria-current]');
    const entry = marked?.closest('[data-index]');
    if (marked && entry) {
      scroller.scrollTop += Math.max(topOf(entry), topOf(marked) - MOST_CONTEXT) - topOf(scroller) - ROOM_ABOVE;
    } else {
      scroller.scrollTop = event === 'end' ? scroller.scrollHeight : (virtualizer.measurementsCache[index]?.start ?? 0);
    }
  });
  useEffect(() => {
    const scroller = virtualizer.scrollElement;
    const onGesture = (gesture: Event): void => {
      // These two move on from the place that is held.
      if (!(gesture instanceof KeyboardEvent && ['j', 'k'].includes(gesture.key))) letGo();
    };
    for (const name of GESTURES) scroller?.addEventListener(name, onGesture, { passive: true });
    return () => {
      for (const name of GESTURES) scroller?.removeEventListener(name, onGesture);
    };
  });
}

function topOf(element: Element): number {
  return element.getBoundingClientRect().top;
}
