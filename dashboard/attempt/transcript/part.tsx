import { createContext, type ReactNode, useContext } from 'react';
import type { Place } from './place.js';

/** The event that the address names. */
export const Marked = createContext<Place['event']>(undefined);

type Props = { sequence?: number; className: string; children: ReactNode };

/** What shows one event, and is marked when that is linked to. */
export function Part({ sequence, className, children }: Props): ReactNode {
  const isMarked = useContext(Marked) === sequence && sequence !== undefined;
  return (
    <div className={`part ${className}`} aria-current={isMarked || undefined}>
      {children}
    </div>
  );
}
