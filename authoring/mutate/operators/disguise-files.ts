import type { Corpus } from '../../../corpora/corpus.js';
import { hashOf } from '../../../system/hash.js';
import { headerFinder, PATH_FLAG } from '../c/includes.js';
import { mentions, type Project } from '../c/project.js';
import { type Placed, runsOf, type Source } from '../c/source.js';
import { namesAmong } from '../c/tokens.js';
import { type Random, randomName } from '../random.js';
import type { Edit, Rewriting } from './operator.js';
import { withEditsAndProse } from './prose.js';

/** What a corpus's layout gives a meaning to. */
const FIXED = ['', '.', '..', 'include', 'probes', 'te_probe'];

const EXTENSION = /(?<=[^.])\.\w+$/;

/**
 * Gives files, folders, include guards and the corpus itself names that say nothing. A site is one name, whichever
 * files have it, so `hash.c` and `hash.h` still belong together. A probe keeps its own.
 */
export function disguiseFiles(project: Project, random: Random): Rewriting {
  const { corpus, sources, macros, spelling } = project;
  const isProbe = (path: string): boolean => corpus.probes.some(({ name }) => path === `probes/${name}.c`);
  const all = new Set(corpus.files.flatMap(({ path }) => (isProbe(path) ? [] : stemsOf(path))));
  const kept = new Map(
    sources.flatMap((source) => {
      const reason = whyKept(project, source);
      return reason ? stemsOf(source.file.path).map((stem) => [stem, reason] as const) : [];
    }),
  );
  const stems = [...all].filter((stem) => !FIXED.includes(stem) && !kept.has(stem)).sort();
  const taken = new Set([...all, ...sources.flatMap(({ text }) => text.toLowerCase().match(/[a-z\d]+/g) ?? [])]);
  const fresh = new Set<string>();
  while (fresh.size < stems.length) {
    const name = randomName(random);
    if (!taken.has(name)) fresh.add(name);
  }
  // In the same order, since that decides which of two headers of one name is found.
  const newStems = [...fresh].sort();
  const isOwn = headerFinder(corpus);
  const headersIn = (source: Source): Placed[] =>
    runsOf(source)
      .flatMap(({ tokens }) => tokens)
      .filter((token) => spelling.foreign.has(token) && token.kind !== 'name' && !macros.isParameter(token))
      .filter(({ text }) => /^["<]./.test(text) && isOwn(text, source.file.path));

  return {
    sites: stems.length,
    apply(isChosen) {
      const names = new Map(stems.flatMap((stem, site) => (isChosen(site) ? [[stem, newStems[site] ?? stem]] : [])));
      const disguise = (path: string): string => (isProbe(path) ? path : withStems(path, names));
      const guards = newGuards(sources, disguise);
      const editsOf = (source: Source): Edit[] => [
        ...headersIn(source).map(({ start, end, text }) => {
          const path = Buffer.from(disguise(Buffer.from(text.slice(1, -1), 'latin1').toString())).toString('latin1');
          return { start: start + 1, end: end - 1, text: path };
        }),
        ...source.directives
          .filter(({ name }) => /^(if|elif|define|undef)/.test(name))
          .flatMap(({ tokens }) => tokens.filter(({ text }) => guards.has(text)))
          .map((token) => ({ ...token, text: guards.get(token.text) ?? token.text })),
      ];
      const name = `project-${hashOf(corpus.name).slice(0, 6)}`;
      const edited = withEditsAndProse(project, editsOf, rewording(corpus, name, disguise, guards));
      const files = edited.files.map((file) => ({
        ...file,
        path: disguise(file.path),
        name: file.role === 'probe' ? disguise(file.name) : withStems(file.name, names),
      }));
      const cflags = corpus.cflags.map((flag, at) => {
        const [, option = '', path = flag] = PATH_FLAG.exec(flag) ?? [];
        const isPath = option !== '' || PATH_FLAG.exec(corpus.cflags[at - 1] ?? '')?.[2] === '';
        return isPath && !path.startsWith('/') ? option + disguise(path) : flag;
      });
      const skipped = [...kept].flatMap(([stem, reason]) => (all.has(stem) && !FIXED.includes(stem) ? reason : []));
      return { corpus: { ...edited, name, files, cflags }, rewritten: names.size, skipped };
    },
  };
}

function whyKept({ macros }: Project, { code, directives }: Source): string | undefined {
  if (mentions(macros, code.tokens, /^__(FILE|FILE_NAME|BASE_FILE)__$/)) return 'it reads __FILE__';
  return directives.some(({ name }) => name === 'include_next') ? "it stands in for a system's header" : undefined;
}

function stemsOf(path: string): string[] {
  return path.split('/').map((part) => part.replace(EXTENSION, ''));
}

function withStems(path: string, names: Map<string, string>): string {
  return path.replace(/[^/]+/g, (part) => {
    const stem = part.replace(EXTENSION, '');
    return (names.get(stem) ?? stem) + part.slice(stem.length);
  });
}

/** By its old name, the new one of each guard that speaks of its file and that only directives use. */
function newGuards(sources: Source[], disguise: (path: string) => string): Map<string, string> {
  const inCode = new Set(sources.flatMap(({ code }) => namesAmong(code.tokens)));
  const guards = sources.flatMap(({ file: { path }, directives }, index) => {
    const [before, after] = [path, disguise(path)].map((each) =>
      stemsOf(each).at(-1)?.replace(/\W/g, '_').toUpperCase(),
    );
    const defined = directives.filter(({ name, tokens }, at) => {
      const isTested = directives[at - 1]?.tokens.some(({ text }) => text === tokens[0]?.text);
      return name === 'define' && isTested && directives[at - 1]?.name.startsWith('if');
    });
    const guard = defined[0]?.tokens[0]?.text ?? '';
    const isGuard = guard.toUpperCase().includes(before ?? '') && /(^|_)H(_|$)|INCLUDED/i.test(guard);
    return isGuard && before !== after && !inCode.has(guard) ? [[guard, `${after}_${index}_H`] as const] : [];
  });
  return new Map(guards);
}

function rewording(
  { name, variant, files }: Corpus,
  newName: string,
  disguise: (path: string) => string,
  guards: Map<string, string>,
): (prose: string) => string {
  const fileNames = new Set(files.map(({ path }) => path.slice(path.lastIndexOf('/') + 1)));
  const bareName = (variant?.of ?? name).replace(/^lib(?=...)/, '').replace(/\W/g, '[-_ .+]');
  const project = new RegExp(`\\b(lib)?${bareName}\\b(?!\\.\\w)`, 'gi');
  return (prose) =>
    prose
      .replace(/[\w./-]*\w/g, (word) => {
        const isFile = fileNames.has(word.slice(word.lastIndexOf('/') + 1));
        return isFile ? disguise(word) : (guards.get(word) ?? word);
      })
      .replace(project, newName);
}
