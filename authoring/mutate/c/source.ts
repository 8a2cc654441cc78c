import type { CFile } from '../../../corpora/corpus.js';
import { type Token, tokenize } from './tokens.js';

/** What lies between two of `#if`, `#else` and `#endif`, without the branches inside it. A whole file is one too. */
type Branch = { parent?: Branch; isCompiled: boolean };

export type Placed = Token & { line: number; branch: Branch };

/** Tokens that are read one after another: a file's code without its directives, or what a directive holds. */
export type Run = {
  tokens: Placed[];
  /** For the index of a bracket, that of the one that matches it. */
  partners: Map<number, number>;
  /** Set for the body of a macro. Where it takes any number of arguments, the last parameter holds the rest. */
  macro?: { name: Placed; parameters?: Placed[]; isVariadic: boolean };
};

/** Its tokens are those after its name. */
export type Directive = Run & { name: string; start: number; end: number; branch: Branch };

export type Macro = Run & Required<Pick<Run, 'macro'>>;

export type Source = {
  file: CFile;
  /** As Latin-1. */
  text: string;
  code: Run;
  directives: Directive[];
  macros: Macro[];
  comments: Token[];
};

const CLOSERS = new Map(Object.entries({ '(': ')', '[': ']', '{': '}' }));

/** Sorts a file's tokens into code, directives and comments. The branches that are not compiled are read too. */
export function readSource(file: CFile, isLineCompiled: (line: number) => boolean = () => true): Source {
  const text = file.content.toString('latin1');
  const tokens = tokenize(text);
  const lineAt = lineCounter(text);
  const code: Placed[] = [];
  const directives: Directive[] = [];
  const brackets = bracketMatcher();
  let branch: Branch = { isCompiled: false };

  for (const line of logicalLines(tokens)) {
    const placed = line.map((token) => ({ ...token, line: lineAt(token.start), branch }));
    if (placed.some((token) => isLineCompiled(token.line))) branch.isCompiled = true;
    const [first, second] = line;
    if (first?.text !== '#') {
      for (const token of placed) brackets.add(token, code.push(token) - 1);
      continue;
    }
    const name = second?.text ?? '';
    directives.push({ ...runOf(placed.slice(2)), name, start: first.start, end: line.at(-1)?.end ?? 0, branch });
    if (name.startsWith('if')) {
      branch = { parent: branch, isCompiled: false };
      brackets.startBranches();
    } else if (name.startsWith('el')) {
      branch = { parent: branch.parent, isCompiled: false };
      brackets.nextBranch();
    } else if (name === 'endif') {
      branch = branch.parent ?? branch;
      brackets.endBranches();
    }
  }
  return {
    file,
    text,
    code: { tokens: code, partners: brackets.partners },
    directives,
    macros: directives.filter(({ name }) => name === 'define').flatMap(macroOf),
    comments: tokens.filter(({ kind }) => kind === 'comment'),
  };
}

/** Where statements can stand. */
export function codeAndMacros({ code, macros }: Source): Run[] {
  return [code, ...macros];
}

/** All in which macros are expanded. */
export function runsOf(source: Source): Run[] {
  return [...codeAndMacros(source), ...source.directives.filter(({ name }) => /^(if|elif|include\w*)$/.test(name))];
}

/** The tokens between the bracket at this index and its partner. There are none if it has no partner. */
export function inside({ tokens, partners }: Run, open: number): Placed[] {
  return tokens.slice(open + 1, partners.get(open) ?? open);
}

/** The indices from `from` up to `to`, without those that brackets there enclose and without the closing brackets. */
export function outermost({ tokens, partners }: Run, from = 0, to: number = tokens.length): number[] {
  const indices: number[] = [];
  for (let at = from; at < to; at = Math.max(at, partners.get(at) ?? at) + 1) indices.push(at);
  return indices;
}

function logicalLines(tokens: Token[]): Token[][] {
  const lines: Token[][] = [[]];
  for (const token of tokens) {
    if (token.kind === 'newline') lines.push([]);
    else if (token.kind !== 'comment') lines.at(-1)?.push(token);
  }
  return lines;
}

/** Offsets are asked for in rising order. */
function lineCounter(text: string): (offset: number) => number {
  const breaks = Array.from(text.matchAll(/\r\n?|\n/g), ({ index }) => index);
  let passed = 0;
  return (offset) => {
    while ((breaks[passed] ?? Infinity) < offset) passed++;
    return passed + 1;
  };
}

function runOf(tokens: Placed[]): Run {
  const { add, partners } = bracketMatcher();
  tokens.forEach(add);
  return { tokens, partners };
}

type BracketMatcher = Pick<Run, 'partners'> &
  Record<'startBranches' | 'nextBranch' | 'endBranches', () => void> & { add: (token: Token, at: number) => void };

/** Each branch of an `#if` starts with the same brackets open, since each may open the block that follows them all. */
function bracketMatcher(): BracketMatcher {
  type Open = { at: number; closer: string; outer: Open | undefined };
  const partners = new Map<number, number>();
  const atStarts: (Open | undefined)[] = [];
  let open: Open | undefined;
  return {
    partners,
    add({ text }, at) {
      const closer = CLOSERS.get(text);
      if (closer) open = { at, closer, outer: open };
      else if (text === open?.closer) {
        partners.set(open.at, at).set(at, open.at);
        open = open.outer;
      }
    },
    startBranches: () => void atStarts.push(open),
    nextBranch() {
      open = atStarts.at(-1);
    },
    endBranches: () => void atStarts.pop(),
  };
}

function macroOf(definition: Run): Macro[] {
  const [name, next] = definition.tokens;
  if (!name) return [];
  const hasParameters = next?.text === '(' && next.start === name.end;
  if (!hasParameters) return [{ ...runOf(definition.tokens.slice(1)), macro: { name, isVariadic: false } }];
  const list = inside(definition, 1);
  // A bare `...` is a parameter by another name, and one that follows a name is none.
  const parameters = list.flatMap((token, at) => {
    if (token.text !== '...') return token.kind === 'name' ? token : [];
    return list[at - 1]?.kind === 'name' ? [] : { ...token, text: '__VA_ARGS__' };
  });
  const isVariadic = list.at(-1)?.text === '...';
  return [{ ...runOf(definition.tokens.slice(list.length + 3)), macro: { name, parameters, isVariadic } }];
}
