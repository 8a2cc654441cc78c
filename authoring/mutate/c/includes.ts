import { posix } from 'node:path';
import { flagsOf } from '../../../corpora/compile.js';
import type { Corpus } from '../../../corpora/corpus.js';

/** A flag that names a file or a folder, and that path. It is empty where the next flag holds it. */
export const PATH_FLAG = /^(-I|-idirafter|-iquote|-isystem|-include|-imacros)(.*)$/;

/** For a header as an `#include` spells it, with its quotes or brackets, whether it is one of the corpus's files. */
export function headerFinder(corpus: Corpus): (header: string, includer: string) => boolean {
  const paths = new Set(corpus.files.map(({ path }) => path));
  const flags = flagsOf(corpus);
  const folders = flags.flatMap((flag, at) => {
    const path = PATH_FLAG.exec(flag)?.[2];
    return path === undefined ? [] : path || (flags[at + 1] ?? []);
  });
  return (header, includer) => {
    const name = Buffer.from(header.slice(1, -1), 'latin1').toString();
    return [posix.dirname(includer), ...folders].some((folder) => paths.has(posix.join(folder, name)));
  };
}
