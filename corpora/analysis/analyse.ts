import { cachedValue, versionOfCode } from '../../system/cache.js';
import { scratchFolder } from '../../system/files.js';
import { decodeSource } from '../../system/text.js';
import { COVERAGE_FLAGS, compileObjects, type Staged } from '../compile.js';
import type { CFile } from '../corpus.js';
import { lineCounts, mappedFunctions } from './coverage-map.js';
import { type Analysis, functionId, link, type UnlinkedFile, type UnlinkedFunction } from './link.js';
import { linesKept } from './preprocess.js';
import { mentionsOfFunction, parseC, type Span } from './syntax.js';

/**
 * What the C and its probes hold, without running them. Functions come from clang's coverage map, because a parser
 * alone misnames those wrapped in macros and lists some that are not compiled. The rest comes from tree-sitter.
 */
export async function analyse(staged: Staged): Promise<Analysis> {
  const { corpus, toolchain, root } = staged;
  const programs = corpus.probes.flatMap(({ name, program }) => (program ? `probe_${name}` : []));
  const key = [root, corpus.cflags, programs, toolchain.versions.clang, await versionOfCode('corpora/analysis')];
  return cachedValue('analyses', key, async () => {
    using scratch = scratchFolder();
    const units = corpus.files.map((file) => file.path).filter((path) => path.endsWith('.c'));
    const kept = await linesKept(staged, units, scratch.path);
    const binaries = await compileObjects(staged, units, [...COVERAGE_FLAGS, '-O0'], scratch.path);
    const instrumented = { binaries, folder: scratch.path, profiles: [] };
    const mapped = await mappedFunctions(staged, instrumented);
    const counts = await lineCounts(staged, instrumented);

    // What a function that a macro made calls may be an argument of the macro, or pasted together.
    const expanded = [...kept.values()].flatMap((lines) => [...lines.values()]);
    const mentionsOnceExpanded = (name: string): string[] =>
      expanded.filter((text) => text.includes(name)).flatMap((text) => mentionsOfFunction(text, name));

    const analyseFile = ({ path, name: file, role, content }: CFile): UnlinkedFile => {
      const parsed = parseC(decodeSource(content));
      const macros = parsed.declarations.filter(({ kind }) => kind === 'macro');
      const executable = [...(counts.get(path)?.keys() ?? [])];
      const once = new Map(mapped.filter((each) => each.path === path).map((each) => [each.name, each]));
      const functions = [...once.values()]
        .sort((a, b) => a.bodyLine - b.bodyLine)
        .map(({ name, isStatic, bodyLine, lastLine }): UnlinkedFunction => {
          const lines = executable.filter((line) => line >= bodyLine && line <= lastLine);
          const { firstLine, mentions } = parsed.describeFunction({ firstLine: bodyLine, lastLine });
          const isMade = macros.some((macro) => macro.firstLine <= bodyLine && bodyLine <= macro.lastLine);
          if (isMade) mentions.push(...mentionsOnceExpanded(name));
          if (programs.includes(name)) mentions.push('main');
          return { id: functionId(file, name), name, file, role, isStatic, firstLine, lastLine, lines, mentions };
        });
      const keptLines = [...(kept.get(path)?.keys() ?? [])];
      const isCompiled = ({ firstLine, lastLine }: Span): boolean =>
        keptLines.some((line) => firstLine <= line && line <= lastLine);
      const declarations = parsed.declarations.filter(isCompiled).map((declared) => ({ ...declared, file, role }));
      return { functions, declarations };
    };
    return link(corpus.files.map(analyseFile));
  });
}
