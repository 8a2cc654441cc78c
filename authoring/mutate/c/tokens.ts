/** A preprocessing token. `start` and `end` are offsets in the file, and `text` is without line continuations. */
export type Token = {
  kind: (typeof KINDS)[number];
  text: string;
  start: number;
  end: number;
};

const KINDS = ['comment', 'newline', 'header', 'string', 'name', 'number', 'punctuator'] as const;

/** One group for each kind. As in clang, a quote that is never closed takes the rest of its line. */
const TOKEN = new RegExp(
  [
    /\/\*[\s\S]*?\*\/|\/\/[^\r\n]*/,
    /\r\n?|\n/,
    /(?=[<"])(?<=#[ \t]*(?:include|include_next|import)[ \t]*|__has_include\w*[ \t]*\([ \t]*)(?:<[^>\r\n]*>|"[^"\r\n]*")/,
    /(?:u8|[uUL])?(?:"(?:\\.|[^"\\\r\n])*"?|'(?:\\.|[^'\\\r\n])*'?)/,
    /(?!^\xef\xbb\xbf)(?<!^\xef|^\xef\xbb)[A-Za-z_$\x80-\xff][\w$\x80-\xff]*/,
    /\.?\d(?:[eEpP][-+]|[\w.])*/,
    /%:%:|##|\.\.\.|->|<%|%>|<:|:>|%:|\+\+|--|&&|\|\||(?:<<|>>|[-+*/%&|^<>=!])=?|[!-~]/,
  ]
    .map(({ source }) => `(${source})`)
    .join('|'),
  'g',
);

const CONTINUATION = /\\[ \t]*(?:\r\n?|\n)/g;

const DIGRAPHS = new Map(Object.entries({ '<%': '{', '%>': '}', '<:': '[', ':>': ']', '%:': '#', '%:%:': '##' }));

/**
 * Splits C that was read as Latin-1, so that any bytes come back as they were. tree-sitter cannot do this for us: it
 * leaves a macro's body in one piece.
 */
export function tokenize(source: string): Token[] {
  const continuations = [...source.matchAll(CONTINUATION)];
  let [passed, shift] = [0, 0];
  /** Offsets are asked for in rising order. */
  const offsetInSource = (joined: number): number => {
    for (let next = continuations[passed]; next && next.index <= joined + shift; next = continuations[++passed]) {
      shift += next[0].length;
    }
    return joined + shift;
  };
  return Array.from(source.replace(CONTINUATION, '').matchAll(TOKEN), (match) => ({
    kind: KINDS[match.indexOf(match[0], 1) - 1] ?? 'punctuator',
    text: DIGRAPHS.get(match[0]) ?? match[0],
    start: offsetInSource(match.index),
    end: offsetInSource(match.index + match[0].length - 1) + 1,
  }));
}

export function namesAmong(tokens: Token[]): string[] {
  return tokens.filter(({ kind }) => kind === 'name').map(({ text }) => text);
}

/** The tokens on one line, without comments, and with a space wherever anything stood between two. */
export function spell(tokens: Token[]): string {
  return tokens.map(({ text, start }, at) => (start > (tokens[at - 1]?.end ?? start) ? ` ${text}` : text)).join('');
}

export const KEYWORDS: ReadonlySet<string> = new Set(
  `asm auto break case char const continue default defined do double else enum extern float for goto if inline int long
  register restrict return short signed sizeof static struct switch typedef typeof union unsigned void volatile while`.split(
    /\s+/,
  ),
);
