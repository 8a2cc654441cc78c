import type { Macros } from './macros.js';
import { inside, outermost, type Placed, type Run, runsOf, type Source } from './source.js';

/** The tokens of which more than the meaning counts, since the preprocessor or the compiler reads their letters. */
export type Spelling = {
  /** Made into a string by `#`, in a macro that is compiled. */
  stringified: Set<Placed>;
  /** Joined to another by `##`. */
  pasted: Set<Placed>;
  /** The name of an attribute or of a compiler's feature, or a part of an `#include`. */
  foreign: Set<Placed>;
};

/** The macros of <stdint.h> that paste a suffix onto a number. */
const PASTES = /^U?INT(\d+|MAX)_C$/;
const TAKES_FOREIGN_WORDS = /^(__has_\w+|__is_\w+|__declspec|__pragma)$/;
const ATTRIBUTE = /^__attribute(__)?$/;

export function findSpelling(sources: Source[], macros: Macros): Spelling {
  const definitions = sources.flatMap((source) => source.macros);
  const directives = sources.flatMap((source) => source.directives);
  const runs = sources.flatMap(runsOf);

  /** A macro's name is gone by the time that its expansion is read, but for one in the macro's own body. */
  const isReplaced = (token: Placed): boolean =>
    macros.isParameter(token) || macros.definitionsOf(token).some(({ tokens }) => !tokens.includes(token));
  const expanded = (tokens: Placed[]): Placed[] => macros.expansionOf(tokens).filter((token) => !isReplaced(token));
  /** An operand of `#` or `##` is not expanded, but what another macro hands on to it has been. */
  const asOperands = (tokens: Placed[]): Placed[] => {
    const written = tokens.flatMap((token) => (macros.isParameter(token) ? macros.argumentsOf(token) : token));
    return [...written.filter((token) => !macros.isParameter(token)), ...expanded(written.filter(macros.isParameter))];
  };

  const compiled = definitions.filter(({ macro }) => macro.parameters && macro.name.branch.isCompiled);
  const stringified = compiled.flatMap(({ tokens }) => tokens.filter((_, at) => tokens[at - 1]?.text === '#'));
  const included = directives.filter(({ name }) => name.startsWith('include')).flatMap(({ tokens }) => tokens);
  return {
    stringified: new Set(asOperands(stringified)),
    pasted: new Set([
      ...asOperands(definitions.flatMap(pastedIn)),
      ...expanded(runs.flatMap((run) => callsOf(PASTES, run).flatMap((open) => inside(run, open)))),
    ]),
    foreign: new Set(expanded([...included, ...runs.flatMap(foreignIn)])),
  };
}

/** `, ## __VA_ARGS__` pastes nothing: it drops the comma. */
function pastedIn({ tokens }: Run): Placed[] {
  return tokens.flatMap(({ text }, at) =>
    text === '##' && tokens[at - 1]?.text !== ',' ? tokens.slice(Math.max(0, at - 1), at + 2) : [],
  );
}

/** An attribute's arguments may be the project's, as in `aligned(SIZE)`, but the first of these is the compiler's. */
function foreignIn(run: Run): Placed[] {
  const { tokens, partners } = run;
  const wordsOfAttributes = (open: number): Placed[] =>
    outermost(run, open + 2, partners.get(open + 1) ?? 0).flatMap((at) =>
      tokens.slice(at, /^(__)?(format|mode)(__)?$/.test(tokens[at]?.text ?? '') ? at + 3 : at + 1),
    );
  return [
    ...callsOf(TAKES_FOREIGN_WORDS, run).flatMap((open) => inside(run, open)),
    ...callsOf(ATTRIBUTE, run).flatMap((open) =>
      tokens[open + 1]?.text === '(' ? wordsOfAttributes(open) : inside(run, open),
    ),
  ];
}

/** The indices of the brackets that follow such a name. */
function callsOf(name: RegExp, { tokens }: Run): number[] {
  return tokens.flatMap(({ text }, at) => (tokens[at + 1]?.text === '(' && name.test(text) ? at + 1 : []));
}
