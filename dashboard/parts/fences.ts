import type { Language } from './code.js';

/** A stretch of a text, by its offsets. One that is fenced has its `code`, without the fences. */
export type Block = { start: number; end: number; code?: string; language?: Language };

/** One that is never closed runs to the end, as in an answer that was cut off. */
const FENCE = /^ *(?<ticks>`{3,}(?!`))(?<info>[^`\n]*)\n(?<code>[\s\S]*?)(?:^ *\k<ticks>`* *$|(?![\s\S]))/gm;

const LANGUAGES = new Map<string, Language>(Object.entries({ c: 'c', h: 'c', rust: 'rust', rs: 'rust' } as const));

/** Markdown's fenced code, and what stands between. What is blank is left out. */
export function blocksOf(text: string): Block[] {
  const blocks: Block[] = [];
  let done = 0;
  for (const { 0: fenced, index: start, groups: { info = '', code = '' } = {} } of text.matchAll(FENCE)) {
    const end = start + fenced.length;
    blocks.push({ start: done, end: start }, { start, end, code, language: LANGUAGES.get(info.trim().toLowerCase()) });
    done = end;
  }
  return [...blocks, { start: done, end: text.length }].filter(({ start, end }) => text.slice(start, end).trim());
}
