import { createContext, type ReactNode, useContext, useState } from 'react';
import { count } from '../../system/text.js';
import { Code, type Language } from '../parts/code.js';
import { Prose } from './prose.js';

/** True where the reader asked for all, and inside what a link pointed at: what was searched for may lie in a fold. */
export const Unfolded = createContext(false);

const LONGEST_LINE = 160;

type Props = { text: string; lines?: number; as?: 'prose' | 'plain' | Language };

/** The first lines of a long text, and a button for the rest. */
export function Folded({ text: given, lines = 8, as = 'plain' }: Props): ReactNode {
  const text = legible(given.trimEnd());
  const all = text.split('\n');
  const start = all
    .slice(0, lines)
    .join('\n')
    .slice(0, lines * LONGEST_LINE)
    .toWellFormed();
  // A button in place of a line or two would save nothing.
  const isLong = all.length > lines + 2 || text.length > (lines + 2) * LONGEST_LINE;
  const [isOpen, button] = useFold(all.length > lines ? count(all.length, 'line') : count(text.length, 'character'));
  const shown = isLong && !isOpen ? start : text;
  return (
    <div className="folded">
      {as === 'prose' && <Prose text={shown} />}
      {as === 'plain' && <pre className="plain-text">{shown}</pre>}
      {as !== 'prose' && as !== 'plain' && <Code text={shown} language={as} />}
      {isLong && button}
    </div>
  );
}

export function useFold(amount: string): [isOpen: boolean, button: ReactNode] {
  const isUnfolded = useContext(Unfolded);
  const [chosen, choose] = useState<boolean>();
  const isOpen = chosen ?? isUnfolded;
  const button = (
    <button type="button" className="fold" aria-expanded={isOpen} onClick={() => choose(!isOpen)}>
      {isOpen ? 'Show less' : `Show all ${amount}`}
    </button>
  );
  return [isOpen, button];
}

/** Without a terminal's colours, and with a picture for each other control character, such as ␛. */
function legible(text: string): string {
  return text
    .replace(/\p{Cc}\[[\d;]*m/gu, (code) => (code.startsWith('\u001b') ? '' : code))
    .replace(/[^\P{Cc}\t\n\r\u007f-\u009f]/gu, (control) => String.fromCharCode(0x2400 + control.charCodeAt(0)));
}
