import { linesKept } from '../../../corpora/analysis/preprocess.js';
import { type Staged, stage } from '../../../corpora/compile.js';
import type { Corpus } from '../../../corpora/corpus.js';
import { unitsOf } from '../../../graders/oracle/build.js';
import { scratchFolder } from '../../../system/files.js';
import type { Toolchain } from '../../../system/toolchain.js';
import { headerFinder } from './includes.js';
import { type Macros, traceMacros } from './macros.js';
import { type Placed, readSource, type Source } from './source.js';
import { findSpelling, type Spelling } from './spelling.js';

/** A corpus's C and probes, read for rewriting. */
export type Project = Staged & {
  sources: Source[];
  /** Those that it includes, with their brackets or quotes. */
  systemHeaders: string[];
  macros: Macros;
  spelling: Spelling;
  /** Whether its behaviour may depend on `__LINE__`, so that no code may move to another line. */
  keepsLines: boolean;
};

/** A corpus may list other files, such as a README. Those are C only if something includes them. */
const C_FILE = /\.[ch]$/;

export async function readProject(corpus: Corpus, toolchain: Toolchain): Promise<Project> {
  const staged = await stage(corpus, toolchain);
  using scratch = scratchFolder();
  const withIncludes = { ...staged, corpus: { ...corpus, cflags: [...corpus.cflags, '-dI'] } };
  const kept = await linesKept(withIncludes, unitsOf(corpus), scratch.path);
  const sources = corpus.files.flatMap((file) => {
    const lines = kept.get(file.path) ?? new Map();
    // After a #line, clang's numbers are no longer the file's.
    const isRenumbered = /^[ \t]*#[ \t]*(line\b|\d)/m.test(file.content.toString('latin1'));
    const isC = C_FILE.test(file.path) || lines.size > 0 || isIncluded(file.path, corpus);
    return isC ? readSource(file, (line) => isRenumbered || lines.has(line)) : [];
  });
  const macros = traceMacros(sources);
  const keepsLines = sources.some(({ code }) => mentions(macros, code.tokens, /^__(LINE__|builtin_LINE)$/));
  const isOwn = headerFinder(corpus);
  const systemHeaders = [...kept].flatMap(([path, lines]) =>
    [...lines.values()].flatMap((line) => {
      const [, next, header] = /^#include(_next)? (<.*?>|".*?")/.exec(line) ?? [];
      return header && (next || !isOwn(header, path)) ? header : [];
    }),
  );
  return { ...staged, sources, systemHeaders, macros, spelling: findSpelling(sources, macros), keepsLines };
}

/** Whether those of the tokens that are compiled hold such a name, once their macros are expanded. */
export function mentions(macros: Macros, tokens: Placed[], name: RegExp): boolean {
  return macros.expansionOf(tokens.filter(({ branch }) => branch.isCompiled)).some(({ text }) => name.test(text));
}

function isIncluded(path: string, { files }: Corpus): boolean {
  const name = path.slice(path.lastIndexOf('/') + 1);
  return files.some(({ content }) => content.includes(`${name}"`) || content.includes(`${name}>`));
}
