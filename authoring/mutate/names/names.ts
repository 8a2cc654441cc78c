import { groupBy } from '../../../system/collections.js';
import { declaredAmong } from '../c/declarations.js';
import { findOutside } from '../c/outside.js';
import type { Project } from '../c/project.js';
import { codeAndMacros, type Placed, type Source } from '../c/source.js';
import { KEYWORDS, namesAmong } from '../c/tokens.js';
import { usesOfOutside } from './by-scope.js';
import { demandedNames } from './demands.js';
import { type Pieces, piecesFrom } from './pieces.js';

/** Whose each name in a corpus is. */
export type Names = {
  /** The corpus's own names, in the order in which they first appear. */
  own: string[];
  /** The tokens that mean one of those. */
  uses: Map<Source, Placed[]>;
  /** The names that must stay as they are, with the reason. Those that are not the corpus's own are here too. */
  fixed: Map<string, string>;
  pieces: Pieces;
};

const HOLDS_NAMES = /^(define|undef|(el)?if(n?def)?|include\w*|line)$/;
const NOT_OWN = "it is the system's name too";

export async function findNames(project: Project): Promise<Names> {
  const { corpus, sources, macros, spelling } = project;
  const tokensIn = new Map(sources.map((source) => [source, nameTokens(project, source)]));
  const named = groupBy([...tokensIn.values()].flat(), ({ text }) => text);
  const outside = await findOutside(project);
  const pasted = [...spelling.pasted].filter(({ kind }) => kind === 'name' || kind === 'number');
  const pieces = piecesFrom(pasted.map(({ text }) => text));
  const entries = ['main', ...corpus.probes.map(({ name }) => `probe_${name}`)];

  const definitions = sources.flatMap((source) => source.macros);
  const parsed = sources.flatMap(codeAndMacros).map(({ tokens }) => declaredAmong(tokens));
  const announced = new Set(namesAmong(parsed.flatMap((each) => each.announced)));
  const declarations = [
    ...parsed.flatMap((each) => each.declared),
    ...definitions.map(({ macro }) => macro.name),
  ].filter((token) => !macros.isParameter(token));
  const declared = new Set(namesAmong(declarations.filter(({ branch }) => branch.isCompiled)));
  const tests = sources.flatMap(({ directives }) => directives.filter(({ name }) => /^(if|elif|undef)/.test(name)));
  const inDirectives = new Set(
    namesAmong([...definitions.map(({ macro }) => macro.name), ...tests.flatMap(({ tokens }) => tokens)]),
  );
  const spokenOf = new Set([...inDirectives, ...namesAmong([...declarations, ...pasted])]);
  const flags = new Set(definitions.flatMap(({ tokens, macro }) => (tokens.length === 0 ? macro.name.text : [])));

  const isOutside = (name: string): boolean => outside.names.has(name) || outside.imported.has(name);
  const isOwn = (name: string): boolean => {
    if (KEYWORDS.has(name) || entries.includes(name)) return false;
    if (outside.imported.has(name) && announced.has(name)) return false;
    // Of the names that are reserved for the compiler, projects mostly take those of include guards.
    if (name.startsWith('__')) return flags.has(name) && name === name.toUpperCase();
    if (isOutside(name) || /^_[A-Z]/.test(name)) return declared.has(name);
    // What only a branch for another platform uses comes from that platform's headers.
    return spokenOf.has(name) || (named.get(name) ?? []).some(({ branch }) => branch.isCompiled);
  };
  const fixed = new Map([
    ...[...KEYWORDS, ...entries, ...outside.names, ...outside.imported, ...named.keys()]
      .filter((name) => !named.has(name) || !isOwn(name))
      .map((name) => [name, NOT_OWN] as const),
    ...(await demandedNames(project)),
  ]);
  const isPasted = (name: string): boolean => pieces.isAtom(name) || pieces.splitsOf(name).length > 0;
  for (const name of named.keys()) {
    const isBoth = isOutside(name) && (outside.exported.has(name) || isPasted(name));
    if (isBoth || (outside.macros.has(name) && inDirectives.has(name))) fixed.set(name, NOT_OWN);
  }

  const where = (isWanted: (token: Placed) => boolean): Map<Source, Placed[]> =>
    new Map([...tokensIn].map(([source, tokens]) => [source, tokens.filter(isWanted)]));
  const isShared = (token: Placed): boolean =>
    isOutside(token.text) && !fixed.has(token.text) && !macros.isParameter(token);
  const foreign = await usesOfOutside(project, where(isShared));
  const isOnlyText = (token: Placed): boolean => spelling.stringified.has(token) && !spelling.pasted.has(token);
  const uses = where(
    (token) => !foreign.has(token) && !isOnlyText(token) && (macros.isParameter(token) || isOwn(token.text)),
  );
  return { own: [...new Set(namesAmong([...uses.values()].flat()))], uses, fixed, pieces };
}

/** In the order of the file. */
function nameTokens({ spelling }: Project, { code, directives }: Source): Placed[] {
  return [code, ...directives.filter(({ name }) => HOLDS_NAMES.test(name))]
    .flatMap(({ tokens }) => tokens)
    .filter((token) => token.kind === 'name' && !token.text.startsWith('__VA_') && !spelling.foreign.has(token))
    .sort((a, b) => a.start - b.start);
}
