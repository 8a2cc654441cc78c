import { withoutComments } from '../../../corpora/comments.js';
import { uniqueBy } from '../../../system/collections.js';
import type { ProjectFunction } from '../api/functions.js';

/** An option or a subcommand. */
export type Option = { word: string; takesValue: boolean };

const MOST_OPTIONS = 64;

/** What a program seems to know on its command line, from its C and its string constants. */
export function optionsOf(main: ProjectFunction, source: string): Option[] {
  const code = withoutComments(source);
  const all = (pattern: RegExp, text = code): RegExpExecArray[] => [...text.matchAll(pattern)];
  const flag = (word = ''): Option => ({ word, takesValue: false });

  const short = all(/\bgetopt\w*\s*\([^,]*,[^,]*,\s*(?:((?:"[^"]*"\s*)+)|(\w+))/g)
    .map(([, literal, name]) => literal ?? new RegExp(`\\b${name}\\b[\\s[\\]=]*("[^"]*")`).exec(code)?.[1] ?? '')
    .flatMap((letters) => all(/([a-z\d])(:*)/gi, letters))
    .map(([, letter, colons]) => ({ word: `-${letter}`, takesValue: colons === ':' }));
  const long = all(/\{\s*"([\w-]+)"\s*,\s*(no_argument|required_argument|optional_argument|[012])\s*,/g)
    .filter(() => main.libc.some((name) => name.startsWith('getopt_long')))
    .map(([, name, kind = '']) => ({ word: `--${name}`, takesValue: /required|1/.test(kind) }));
  const texts = main.reaches.flatMap(({ text }) => text ?? []);
  const literals = texts.filter((text) => /^--?[a-z][\w-]*$/i.test(text)).map((text) => flag(text));
  const subcommands = all(/\bstr\w*cmp\s*\(\s*(?:argv\[[^\]]*\]|cmd|command|op|mode)\s*,\s*"([\w+*/=-]+)"/g).map(
    ([, word]) => flag(word),
  );
  // A program that reads its options itself most likely lists them in its usage.
  const listed =
    short.length > 0
      ? []
      : texts.flatMap((text) => all(/(?<=^|[\s[|])--?[a-z][\w-]*/gi, text).map(([word]) => flag(word)));

  const found = [...short, ...long, ...literals, ...subcommands, ...listed];
  return uniqueBy(found, ({ word }) => word).slice(0, MOST_OPTIONS);
}
