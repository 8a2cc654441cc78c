/** A file or a stretch of one. `line` is the number of its first line, which it may begin in the middle of. */
export type Excerpt = { file: string; text: string; line: number };

/** What stands around an excerpt, but for its file's name. */
const FRAME = 100;

/** What stands before a line: its number. */
const GUTTER = 6;

/** Of a stretch. The next one repeats so much, so that what is cut in two is also seen whole. */
const OVERLAP = 0.1;

export function excerptOf(file: string, text: string): Excerpt {
  return { file, text, line: 1 };
}

/** In characters, as the judge gets it. */
export function sizeOf({ file, text }: Excerpt): number {
  return FRAME + file.length + text.length + GUTTER * text.split('\n').length;
}

/** As many as fit, from the front. Only one that does not fit by itself is cut. At least something is always taken. */
export function take(excerpts: Excerpt[], room: number): { taken: Excerpt[]; left: Excerpt[] } {
  const taken: Excerpt[] = [];
  let free = room;
  for (const excerpt of excerpts) {
    if (sizeOf(excerpt) > free) break;
    free -= sizeOf(excerpt);
    taken.push(excerpt);
  }
  const [next, ...others] = excerpts.slice(taken.length);
  if (!next) return { taken, left: [] };
  if (sizeOf(next) <= room || free < room / 4) return { taken, left: [next, ...others] };
  const [head, ...rest] = cut(next, free);
  return { taken: [...taken, head], left: [...rest, ...others] };
}

/** Between lines if that wastes no more than half of the room. */
function cut(excerpt: Excerpt, room: number): [Excerpt] | [Excerpt, Excerpt] {
  const { file, text, line } = excerpt;
  let end = 0;
  for (let free = Math.max(FRAME, room - FRAME - GUTTER - file.length); free > 0 && end < text.length; end++) {
    free -= text[end] === '\n' ? 1 + GUTTER : 1;
  }
  if (end === text.length) return [excerpt];
  const lineStart = (before: number, earliest: number): number => {
    const found = text.lastIndexOf('\n', before - 1) + 1;
    return found > earliest ? found : before;
  };
  end = lineStart(end, end / 2);
  const start = lineStart(Math.ceil(end * (1 - OVERLAP)), end * (1 - 2 * OVERLAP));
  return [
    { file, text: text.slice(0, end), line },
    { file, text: text.slice(start), line: line + text.slice(0, start).split('\n').length - 1 },
  ];
}
