import type { Citation } from './exchange.js';

/** A citation as it was written, before it is checked. */
export type Mention = Omit<Citation, 'problem' | 'quote'>;

/** A file with one of these endings is cited even if the subject has no such file. `example.com:80` is not. */
const ENDINGS = ['c', 'h', 'rs', 'cc', 'cpp', 'hpp', 'inc', 'py', 'md', 'txt', 'toml', 'yaml', 'json'];

const DASH = String.raw`(?:[-‐-―−]| [-–] |\.\.=?| to | through )`;
const RANGE = String.raw`L?(\d+)(?:(?::\d+)?${DASH}L?(\d+))?`;
/** In `a.c:3, 40-42.` but not in `a.c:3, 40 times`. */
const MORE = String.raw`(?:,${RANGE}|(?:,? and|,) ${RANGE}(?! ?\w|\.\d| [-–] \d|[-‐-―]\w)|(?:,? and|,) ${RANGE}(?= and L?\d))*`;
const QUOTES = '[`*\'"]{0,3}';

/** Finds `a.c:3-5`, `a.c#L3-L5`, `a.c, lines 3 to 5` and `line 3 of a.c`, quoted or not. A list gives one for each range. */
export function mentionsIn(text: string, paths: string[]): Mention[] {
  const endings = new Set([...ENDINGS, ...paths.flatMap((path) => /(?<=\.)\w+$/.exec(path) ?? [])]);
  const path = String.raw`(?<![\p{L}\w./+@-])[\p{L}\w./+@-]{1,300}\.(?:${[...endings].join('|')})(?!\.?\w)`;
  const link = String.raw`(?::|#(?=L)|: (?=L\d)|(?:[,:]| at| on| in)? [(\[]?(?:[Ll]ines? |(?=L\d)))`;
  const pathFirst = `(?<path>${path})${QUOTES}${link}(?<ranges>${RANGE}${MORE})`;
  const pathLast = String.raw`\b[Ll]ines? (?<before>${RANGE}(?:(?:,? and |, ?)${RANGE}){0,20}) (?:of|in) ${QUOTES}(?<after>${path})`;

  return [...text.matchAll(new RegExp(`${pathFirst}|${pathLast}`, 'gud'))].flatMap((match) => {
    const { path, after = '', ranges, before = '' } = match.groups ?? {};
    const [offset = 0] = match.indices?.groups?.[ranges ? 'ranges' : 'before'] ?? [];
    return [...(ranges ?? before).matchAll(new RegExp(RANGE, 'gu'))].map((range, index, all) => ({
      path: path ?? after,
      from: lineNumber(range[1]),
      to: lineNumber(range[2] ?? range[1]),
      start: index === 0 ? match.index : offset + range.index,
      end: index === all.length - 1 ? match.index + match[0].length : offset + range.index + range[0].length,
    }));
  });
}

function lineNumber(digits: string | undefined): number {
  return Math.min(Number(digits), Number.MAX_SAFE_INTEGER);
}
