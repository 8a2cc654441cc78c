import './code.css';
import c from 'highlight.js/lib/languages/c';
import rust from 'highlight.js/lib/languages/rust';
import { createLowlight } from 'lowlight';
import { type ReactNode, useMemo } from 'react';

export type Language = 'c' | 'rust';

/** Of lines, by their numbers, both ends included. */
export type Range = { from: number; to: number };

type Props = {
  text: string;
  language?: Language;
  /** With it, lines are numbered. */
  firstLine?: number;
  marked?: Range | Range[];
};

type Tree = ReturnType<typeof highlighter.highlight>['children'][number];
type Piece = { text: string; kind?: string };

const highlighter = createLowlight({ c, rust });

/** Some of the grammars' patterns take time by the square of a line's length. */
const MOST_HIGHLIGHTED = { text: 200_000, line: 2000 };

export function languageOf(path: string): Language | undefined {
  if (path.endsWith('.rs')) return 'rust';
  return /\.[ch]$/.test(path) ? 'c' : undefined;
}

/** Source code. It is made of text nodes, so nothing in it can become markup. */
export function Code({ text, language, firstLine, marked }: Props): ReactNode {
  const lines = useMemo(() => highlightLines(text.replace(/\n$/, ''), language), [text, language]);
  return (
    <pre className="code">
      {lines.map((line, index) => {
        const number = (firstLine ?? 1) + index;
        const isMarked = [marked ?? []].flat().some(({ from, to }) => number >= from && number <= to);
        return (
          <span key={number} className={isMarked ? 'line marked' : 'line'} data-number={firstLine && number}>
            <span>
              {line}
              {'\n'}
            </span>
          </span>
        );
      })}
    </pre>
  );
}

/** The whole is highlighted at once, since a comment or a string can span lines. */
export function highlightLines(text: string, language?: Language): ReactNode[][] {
  const isPlain =
    !language ||
    text.length > MOST_HIGHLIGHTED.text ||
    text.split('\n').some(({ length }) => length > MOST_HIGHLIGHTED.line);
  const pieces: Piece[] = isPlain
    ? [{ text }]
    : highlighter.highlight(language, text).children.flatMap((node) => piecesOf(node));
  const lines: ReactNode[][] = [[]];
  for (const { text, kind } of pieces) {
    for (const [index, part] of text.split('\n').entries()) {
      if (index > 0) lines.push([]);
      const line = lines.at(-1) as ReactNode[];
      line.push(
        kind ? (
          <span key={line.length} className={kind}>
            {part}
          </span>
        ) : (
          part
        ),
      );
    }
  }
  return lines;
}

function piecesOf(node: Tree, kind?: string): Piece[] {
  if (node.type === 'text') return [{ text: node.value, kind }];
  if (node.type !== 'element') return [];
  return node.children.flatMap((child) => piecesOf(child, [node.properties.className].flat().join(' ')));
}
