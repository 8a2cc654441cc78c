import type { ReactNode } from 'react';
import { Code, type Language } from '../parts/code.js';

/** `fence` is the backticks that opened a block of code. */
type Block = { start: number; fence?: string; language?: Language; lines: string[] };

const LANGUAGES = new Map<string, Language>([
  ['c', 'c'],
  ['rust', 'rust'],
  ['rs', 'rust'],
]);

/** What a model wrote or read, word for word. Of Markdown only fenced code is set apart. */
export function Prose({ text }: { text: string }): ReactNode {
  return blocksOf(text).map(({ start, fence, language, lines }) => {
    const body = lines.join('\n');
    if (fence) return <Code key={start} text={body} language={language} />;
    return (
      body.trim() && (
        <p key={start} className="prose">
          {body.replace(/^\n+/, '').trimEnd()}
        </p>
      )
    );
  });
}

function blocksOf(text: string): Block[] {
  const blocks: Block[] = [{ start: -1, lines: [] }];
  for (const [start, line] of text.split('\n').entries()) {
    const open = blocks.at(-1) as Block;
    const [, fence, name = ''] = /^(`{3,})(\w*)\r?$/.exec(line) ?? [];
    if (fence && !open.fence) blocks.push({ start, fence, language: LANGUAGES.get(name), lines: [] });
    else if (fence && open.fence && !name && fence.length >= open.fence.length) blocks.push({ start, lines: [] });
    else open.lines.push(line);
  }
  return blocks;
}
