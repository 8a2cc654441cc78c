import type { ReactNode } from 'react';
import { Code } from '../parts/code.js';
import { blocksOf } from '../parts/fences.js';

/** What a model wrote or read, word for word. Of Markdown only fenced code is set apart. */
export function Prose({ text }: { text: string }): ReactNode {
  return blocksOf(text).map(({ start, end, code, language }) =>
    code === undefined ? (
      <p key={start} className="prose">
        {text
          .slice(start, end)
          .replace(/^[\r\n]+/, '')
          .trimEnd()}
      </p>
    ) : (
      <Code key={start} text={code} language={language} />
    ),
  );
}
