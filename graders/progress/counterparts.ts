import { basename } from 'node:path';
import type { CFunction } from '../../corpora/analysis/link.js';
import { groupBy } from '../../system/collections.js';
import { isInProbes, type RustFunction } from '../rust/functions.js';

/** The Rust function that translates each C function that has one, by the C function's id. */
export function findCounterparts(
  project: string,
  cFunctions: CFunction[],
  rust: RustFunction[],
): Map<string, RustFunction> {
  const prefixes = projectPrefixes(project, cFunctions);
  const cNames = new Set(cFunctions.map(({ name }) => name));
  const spelled = rust.map((candidate) => ({ candidate, spellings: spellingsOf(candidate) }));

  const claims = cFunctions.flatMap((c) => {
    const { full, short } = cSpellings(c, prefixes);
    return spelled.flatMap(({ candidate, spellings }) => {
      if (isInProbes(candidate) !== (c.role === 'probe')) return [];
      const closeness = candidate.aliases.some((alias) => cNames.has(alias))
        ? [candidate.aliases.includes(c.name)]
        : [false, candidate.name === c.name, spellings.includes(full), spellings.includes(short)];
      const rank = closeness.indexOf(true);
      const isElsewhere = !candidate.module.includes(
        basename(c.file)
          .replace(/\.\w+$/, '')
          .toLowerCase(),
      );
      return rank < 0
        ? []
        : { c, candidate, rank, order: rank * 4 + Number(isElsewhere) * 2 + Number(candidate.isStub) };
    });
  });

  // The best claims go first. Only an alias lets one Rust function stand for several C ones.
  const counterparts = new Map<string, RustFunction>();
  const taken = new Set<RustFunction>();
  for (const { c, candidate, rank } of claims.sort((a, b) => a.order - b.order)) {
    if (counterparts.has(c.id) || (rank > 0 && taken.has(candidate))) continue;
    counterparts.set(c.id, candidate);
    taken.add(candidate);
  }
  return counterparts;
}

/** The project's name, and any first word that a third of its exported functions share. */
function projectPrefixes(project: string, cFunctions: CFunction[]): string[] {
  const exported = cFunctions.filter(({ role, isStatic }) => role === 'project' && !isStatic);
  const byFirstWord = groupBy(exported, ({ name }) => wordsOf(name)[0] ?? '');
  const common = [...byFirstWord].filter(([, group]) => group.length > 1 && group.length * 3 >= exported.length);
  return [project.toLowerCase(), ...common.map(([word]) => word)];
}

function cSpellings({ name, role }: CFunction, prefixes: string[]): { full: string; short: string } {
  const [first = '', ...rest] = wordsOf(name);
  const hasPrefix = rest.length > 0 && (role === 'probe' ? first === 'probe' : prefixes.includes(first));
  return { full: spelling([first, ...rest]), short: spelling(hasPrefix ? rest : [first, ...rest]) };
}

function spellingsOf({ name, owner = '', module }: RustFunction): string[] {
  return ['', owner, module.at(-1) ?? ''].map((qualifier) => spelling([...wordsOf(qualifier), ...wordsOf(name)]));
}

/** In any order, since `InitHash` becomes `Hash::init`. */
function spelling(words: string[]): string {
  return words.toSorted().join(' ');
}

function wordsOf(name: string): string[] {
  return (name.match(/[A-Z]+\d*(?![a-z])|[A-Z]?[a-z]+\d*|\d+/g) ?? []).map((word) => word.toLowerCase());
}
