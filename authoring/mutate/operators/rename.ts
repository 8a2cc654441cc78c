import type { Project } from '../c/project.js';
import type { Source } from '../c/source.js';
import { findNames, type Names } from '../names/names.js';
import { type Random, randomName } from '../random.js';
import type { Edit, Rewriting } from './operator.js';
import { withEditsAndProse } from './prose.js';

const DEFINING_FLAG = /^(-[DU])?(\w+)(.*)$/s;

/** Names become `var1`, `var2`, …, in the order in which they appear from a place that the seed chooses. */
export async function renameSequential(project: Project, random: Random): Promise<Rewriting> {
  const names = await findNames(project);
  const first = random(0, Math.max(0, names.own.length - 1));
  let number = 0;
  return rename(
    project,
    { ...names, own: [...names.own.slice(first), ...names.own.slice(0, first)] },
    () => `var${++number}`,
  );
}

export async function renameRandom(project: Project, random: Random): Promise<Rewriting> {
  return rename(project, await findNames(project), () => randomName(random));
}

/** A site is one name, in the project, its probes and its flags alike. */
function rename(project: Project, names: Names, nextName: () => string): Rewriting {
  const { corpus, macros } = project;
  const { own, uses, fixed, pieces } = names;
  const taken = new Set([...own, ...fixed.keys()]);
  const freshName = (name: string): string => {
    // So that pieces stay apart when they are pasted: var1 and 2 must not make var12.
    const fresh = nextName() + (pieces.isAtom(name) ? '_' : '');
    if (taken.has(fresh)) return freshName(name);
    taken.add(fresh);
    return fresh;
  };
  const fresh = new Map(own.map((name) => [name, freshName(name)]));
  const splits = new Map(
    [...taken].map((name) => [name, fresh.has(name) || fixed.has(name) ? pieces.splitsOf(name) : []]),
  );

  return {
    sites: own.length,
    apply(isChosen) {
      const kept = new Map(fixed);
      for (const name of own.filter((_, site) => !isChosen(site))) kept.set(name, '');
      for (const [name, ways] of splits) {
        if (ways.length < 2 && !kept.has(name)) continue;
        for (const part of ways.flat()) if (!kept.has(part)) kept.set(part, 'it is pasted into a name that must stay');
      }
      /** A name that is pasted together becomes its pieces' new names, pasted together. */
      const renamed = (name: string): string => {
        if (kept.has(name)) return name;
        return splits.get(name)?.[0]?.map(renamed).join('') ?? fresh.get(name) ?? name;
      };
      const editsOf = (source: Source): Edit[] =>
        (uses.get(source) ?? []).map((token) => ({
          ...token,
          text: macros.isParameter(token) ? (fresh.get(token.text) ?? token.text) : renamed(token.text),
        }));
      const cflags = corpus.cflags.map((flag, at) => {
        const [, option = '', name = '', rest] = DEFINING_FLAG.exec(flag) ?? [];
        return option || (name && /^-[DU]$/.test(corpus.cflags[at - 1] ?? '')) ? option + renamed(name) + rest : flag;
      });

      const changed = new Set([...uses.keys()].flatMap((source) => changedBy(source, editsOf(source))));
      const unchanged = own.filter((name, site) => !changed.has(name) && isChosen(site));
      return {
        corpus: { ...withEditsAndProse(project, editsOf, (prose) => reworded(prose, renamed)), cflags },
        rewritten: changed.size,
        skipped: unchanged.map((name) => kept.get(name) ?? 'it is pasted from names that must stay'),
      };
    },
  };
}

function changedBy({ text }: Source, edits: Edit[]): string[] {
  return edits.flatMap((edit) =>
    text.slice(edit.start, edit.end) === edit.text ? [] : text.slice(edit.start, edit.end),
  );
}

/** A plain word such as `size` is only taken for a name where it is quoted or called. A file's name is left whole. */
function reworded(prose: string, renamed: (name: string) => string): string {
  return prose.replace(/`[^`\n]+`|\b[A-Za-z_]\w*(?:\.[ch]\b|\()?/g, (match) => {
    const isName = /[_\d`(]|.[A-Z]/.test(match);
    return isName
      ? match.replace(/\b[A-Za-z_]\w*(\.[ch]\b)?/g, (word, extension) => (extension ? word : renamed(word)))
      : match;
  });
}
