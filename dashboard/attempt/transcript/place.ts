import type { Virtualizer } from '@tanstack/react-virtual';
import { useEffect, useLayoutEffect, useState } from 'react';
import { useSearchParams } from 'wouter';
import type { Outline } from '../../../server/attempts/schema.js';

export type Target = number | 'end';

/** Where the reader asked to be. It is held in view until they scroll, and unfolded if a link led there. */
export type Place = { event: Target | undefined; isHeld: boolean; isUnfolded: boolean };

/** By these a reader takes the scrolling over. */
const GESTURES = ['wheel', 'touchmove', 'pointerdown', 'keydown'] as const;

const ROOM_ABOVE = 8;

/** From `?event=`, which is a sequence or `end`, or from `?step=`. An attempt that runs opens at its end. */
export function usePlace(
  { steps }: Outline,
  isRunning: boolean,
): { place: Place; goTo: (event: Target) => void; letGo: () => void } {
  const [query, setQuery] = useSearchParams();
  const named = query.get('event') ?? '';
  const linked = named === 'end' ? named : /^\d+$/.test(named) ? Number(named) : steps[Number(query.get('step')) - 1];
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
      setQuery({ event: String(event) }, { replace: true });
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
    if (marked)
      scroller.scrollTop += marked.getBoundingClientRect().top - scroller.getBoundingClientRect().top - ROOM_ABOVE;
    else
      scroller.scrollTop = event === 'end' ? scroller.scrollHeight : (virtualizer.measurementsCache[index]?.start ?? 0);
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
