import { basename } from 'node:path';
import type { Corpus } from '../../../corpora/corpus.js';
import { reachable } from '../../../system/collections.js';
import { cut, decodeSource } from '../../../system/text.js';
import { includedNames } from '../sources/headers.js';

/** These files and the project's headers that they include, within so many characters. */
export function showFiles({ files }: Corpus, names: string[], characters: number): string {
  const own = files.filter(({ role }) => role === 'project');
  const shown = reachable(
    own.filter(({ name }) => names.includes(name)),
    ({ content }) =>
      includedNames(decodeSource(content)).flatMap((name) =>
        own.filter(({ path }) => basename(path) === basename(name)),
      ),
  );
  const shortestFirst = [...shown].sort((a, b) => a.content.length - b.content.length);
  let left = characters;
  const blocks = shortestFirst.map(({ name, content }, index) => {
    const text = cut(decodeSource(content).trimEnd(), Math.max(0, Math.floor(left / (shortestFirst.length - index))));
    left -= text.length;
    return `${name}:\n\n\`\`\`c\n${text}\n\`\`\``;
  });
  return blocks.join('\n\n');
}

/** A line of the project, in a function. */
export type Line = { file: string; name: string; line: number };

const MOST_LINES = 80;

export function showLines({ files }: Corpus, lines: Line[]): string {
  const texts = new Map(files.map(({ name, content }) => [name, decodeSource(content).split('\n')]));
  const shown = lines
    .slice(0, MOST_LINES)
    .map(({ file, name, line }) => `${file}:${line} (${name}): ${texts.get(file)?.[line - 1]?.trim()}`);
  return [...shown, ...(lines.length > MOST_LINES ? [`and ${lines.length - MOST_LINES} more`] : [])].join('\n');
}
