import { basename, dirname, posix } from 'node:path';
import { withoutComments } from '../../../corpora/comments.js';
import { flagsOf, type Staged } from '../../../corpora/compile.js';
import type { CFile, Corpus } from '../../../corpora/corpus.js';
import { decodeSource } from '../../../system/text.js';
import { hasSystemName } from '../sources/headers.js';
import { compileToIr, errorsIn } from '../staging.js';
import { definitionsIn } from './debug-info.js';

/** `includes` is absent where the header cannot be included by itself. */
export type Declared = { includes: string | undefined; isPrivate: boolean };

const STANDARD = '#include <stdlib.h>\n#include <string.h>\n';

const PRIVATE = /(^|[^a-z])(internals?|priv|private|impl)([^a-z]|$)|[a-z]P\.h$/;

/**
 * By name, the functions that a header declares. clang says which it does, so macros and `#if` are no trouble. `linked`
 * is what the .c files define: a header that defines one of those cannot be included a second time.
 */
export async function declaringHeaders(
  staged: Staged,
  names: string[],
  linked: Set<string>,
): Promise<Map<string, Declared>> {
  const { corpus } = staged;
  const offers: (Declared & { name: string; rank: number })[] = [];
  for (const header of corpus.files.filter(({ role, path }) => role === 'project' && path.endsWith('.h'))) {
    const mentions = new Set(withoutComments(decodeSource(header.content)).match(/\w+/g));
    const plain = includeLines(corpus, header);
    const clashes = definitionsIn((await compileToIr(staged, header)).stdout).some(
      ({ name, isStatic }) => !isStatic && linked.has(name),
    );
    const found = clashes
      ? undefined
      : ((await visibleWith(staged, plain, names)) ??
        (await visibleWith(staged, `#include <stdio.h>\n${plain}`, names)));
    const isPrivate = PRIVATE.test(header.name);
    const rank = (name: string): number => 4 * Number(isPrivate) + (found ? 0 : 2) + (mentions.has(name) ? 0 : 1);
    const declared = found?.names ?? names.filter((name) => mentions.has(name));
    offers.push(...declared.map((name) => ({ name, includes: found?.includes, isPrivate, rank: rank(name) })));
  }
  return new Map(
    offers.sort((a, b) => b.rank - a.rank).map(({ name, includes, isPrivate }) => [name, { includes, isPrivate }]),
  );
}

/** A .c file comes first, since it may ask libc for features. */
export function includeLines(corpus: Corpus, file: CFile): string {
  const [own, api] = [`#include "${spellingOf(corpus, file)}"\n`, '#include "te_probe.h"\n'];
  return file.path.endsWith('.c') ? `${own}\n${STANDARD}\n${api}` : `${STANDARD}\n${api}${own}`;
}

async function visibleWith(
  staged: Staged,
  includes: string,
  names: string[],
): Promise<{ includes: string; names: string[] } | undefined> {
  const uses = names.map((name, index) => `void *te_use_${index} = (void *)&${name};\n`);
  const errors = await errorsIn(staged, includes + uses.join(''));
  const first = includes.split('\n').length;
  if (errors.some(({ line = 0 }) => line < first)) return undefined;
  const failed = new Set(errors.map(({ line }) => line));
  return { includes, names: names.filter((_, index) => !failed.has(first + index)) };
}

/** The shortest name by which `#include` finds this file and no other. */
function spellingOf(corpus: Corpus, { path }: CFile): string {
  const folders = flagsOf(corpus).flatMap((flag) => (flag.startsWith('-I') ? flag.slice(2) : []));
  const paths = new Set(corpus.files.map((file) => file.path));
  const finds = (name: string): boolean =>
    folders.map((folder) => posix.join(folder, name)).find((each) => paths.has(each)) === path;
  const names = [
    ...folders.map((folder) => posix.relative(folder, path)),
    `../${basename(dirname(path))}/${basename(path)}`,
  ];
  const usable = names.filter((name) => finds(name) && (name.includes('/') || !hasSystemName(name)));
  return usable.sort((a, b) => a.length - b.length)[0] ?? basename(path);
}
