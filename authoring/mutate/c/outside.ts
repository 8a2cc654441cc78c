import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { compileObjects } from '../../../corpora/compile.js';
import { unitsOf } from '../../../graders/oracle/build.js';
import { scratchFolder, writeFiles } from '../../../system/files.js';
import type { Project } from './project.js';
import { type Run, readSource, type Source } from './source.js';
import { namesAmong } from './tokens.js';

/** The names that mean something beyond the corpus. */
export type Outside = {
  /** All that libc, the system's headers that the corpus includes, or te_probe.h declare. */
  names: Set<string>;
  /** Those of them that are macros, or that an `#if` of theirs asks about. */
  macros: Set<string>;
  /** What the corpus links from a library. */
  imported: Set<string>;
  /** What the corpus defines with external linkage. */
  exported: Set<string>;
};

/** A project may declare what these hold by itself, and a new name must not be one of theirs. */
const LIBC =
  `assert ctype errno fcntl float inttypes limits locale math setjmp signal stdarg stdbool stdio stdlib string
  strings time unistd wchar`.split(/\s+/);

/** The compiler's own macros that have no underscore to show it. */
const PREDEFINED = ['linux', 'unix', 'i386'];

export async function findOutside(project: Project): Promise<Outside> {
  const { code } = await readHeaders(project, ['-E']);
  // With their directives, and all their branches.
  const { macros, directives } = await readHeaders(project, ['-E', '-frewrite-includes']);
  const tested = directives.filter(({ name }) => /^(el)?if/.test(name)).flatMap(({ tokens }) => namesAmong(tokens));
  const defined = [...PREDEFINED, ...tested, ...macros.map(({ macro }) => macro.name.text)];
  const inBodies = macros.flatMap(({ tokens, macro }) =>
    namesAmong(tokens).filter((name) => !macro.parameters?.some(({ text }) => text === name)),
  );
  return {
    names: new Set([...defined, ...inBodies, ...withoutParameters(code)]),
    macros: new Set(defined),
    ...(await readSymbols(project)),
  };
}

/** As the one file that clang makes of them. */
async function readHeaders({ corpus, toolchain, root, systemHeaders }: Project, flags: string[]): Promise<Source> {
  const headers = new Set([...LIBC.map((name) => `<${name}.h>`), ...systemHeaders, '"te_probe.h"']);
  const unit = [...headers].map((header) => `#if __has_include(${header})\n#include ${header}\n#endif\n`).join('');

  // In a folder without the corpus, so that none of its files is found.
  using scratch = scratchFolder();
  await writeFiles(scratch.path, { 'all.c': unit, 'te_probe.h': await readFile(join(root, 'probes/te_probe.h')) });
  const cflags = corpus.cflags.filter((flag) => /^-(D|I|isystem|std=|m)./.test(flag));
  const alone = { corpus: { ...corpus, cflags }, toolchain, root: scratch.path };
  using out = scratchFolder();
  const [path = ''] = await compileObjects(alone, ['all.c'], [...flags, '-D_GNU_SOURCE'], out.path);
  return readSource({ path, name: path, role: 'project', content: await readFile(path) });
}

/** A name in brackets is a parameter's, or is declared elsewhere too, unless it is as in `(*name)(…)`. */
function withoutParameters({ tokens, partners }: Run): string[] {
  let bracketsEnd = -1;
  const kept = tokens.filter(({ text }, at) => {
    if (text === '(') bracketsEnd = Math.max(bracketsEnd, partners.get(at) ?? at);
    return at > bracketsEnd || (at === bracketsEnd - 1 && tokens[at + 2]?.text === '(');
  });
  return namesAmong(kept);
}

async function readSymbols(project: Project): Promise<Pick<Outside, 'imported' | 'exported'>> {
  using out = scratchFolder();
  const modules = await compileObjects(project, unitsOf(project.corpus), ['-S', '-emit-llvm', '-O0'], out.path);
  const code = (await Promise.all(modules.map((path) => readFile(path, 'latin1')))).join('\n');
  const symbols = [...code.matchAll(/^(?:(?:declare|define) [^@\n]*@([\w$]+)\(|@([\w$]+) = \w+)/gm)];
  const namesWhere = (isWanted: (line: string) => boolean): string[] =>
    symbols.filter(([line]) => isWanted(line)).map(([, routine, variable]) => routine ?? variable ?? '');
  const isDeclared = (line: string): boolean => /^declare | = extern/.test(line);
  const exported = new Set(namesWhere((line) => !isDeclared(line) && !/(^define|=) (internal|private)\b/.test(line)));
  return { exported, imported: new Set(namesWhere(isDeclared).filter((name) => !exported.has(name))) };
}
