import { findOutside } from '../c/outside.js';
import type { Project } from '../c/project.js';
import type { Placed, Source } from '../c/source.js';
import { KEYWORDS, namesAmong } from '../c/tokens.js';
import { usesOfOutside } from './by-scope.js';
import { demandedNames } from './demands.js';
import { findOwners } from './owners.js';
import { type Pieces, piecesFrom } from './pieces.js';

/** Which names of a corpus can change, and where. */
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

export async function findNames(project: Project): Promise<Names> {
  const { corpus, sources, macros, spelling } = project;
  const tokensIn = new Map(sources.map((source) => [source, nameTokens(project, source)]));
  const where = (isWanted: (token: Placed) => boolean): Map<Source, Placed[]> =>
    new Map([...tokensIn].map(([source, tokens]) => [source, tokens.filter(isWanted)]));
  const outside = await findOutside(project);
  const ownerOf = findOwners(project, outside);
  const pieces = piecesFrom([...spelling.pasted].flatMap(({ kind, text }) => (/name|number/.test(kind) ? text : [])));

  const entries = ['main', ...corpus.probes.map(({ name }) => `probe_${name}`)];
  const isSystems = (name: string): boolean => entries.includes(name) || ownerOf(name) === 'system';
  // A pasted name has no token of its own, by which its two meanings could be told apart.
  const isPasted = (name: string): boolean => pieces.isAtom(name) || pieces.splitsOf(name).length > 0;
  const isFixed = (name: string): boolean =>
    isSystems(name) || ownerOf(name) === 'bound' || (ownerOf(name) === 'shared' && isPasted(name));
  const written = namesAmong([...tokensIn.values()].flat());
  const all = new Set([...KEYWORDS, ...entries, ...outside.names, ...outside.imported, ...written]);
  const fixed = new Map([
    ...[...all].filter(isFixed).map((name) => [name, "it is the system's name too"] as const),
    ...(await demandedNames(project)),
  ]);

  const shared = where(
    (token) => ownerOf(token.text) === 'shared' && !fixed.has(token.text) && !macros.isParameter(token),
  );
  const foreign = await usesOfOutside(project, shared);
  const isOnlyText = (token: Placed): boolean => spelling.stringified.has(token) && !spelling.pasted.has(token);
  const uses = where(
    (token) => !foreign.has(token) && !isOnlyText(token) && (macros.isParameter(token) || !isSystems(token.text)),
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
