import type { BranchCount } from '../../corpora/analysis/coverage-map.js';
import type { Analysis } from '../../corpora/analysis/link.js';
import type { ReachedLines } from '../../corpora/analysis/reached.js';
import type { CFile, Corpus } from '../../corpora/corpus.js';
import { groupBy, sum } from '../../system/collections.js';
import type { Coverage, Covered, FileCoverage, Range, Unreached } from './report.js';

/** Lines by probe, and every probe's branch counts together. */
export type Profiles = { sound: ReachedLines[]; excluded: ReachedLines[]; branches: BranchCount[] };

export function summarize(
  { corpus, analysis }: { corpus: Corpus; analysis: Analysis },
  profiles: Profiles,
): Omit<Coverage, 'unsanitized'> {
  const files = corpus.files
    .filter(({ role }) => role === 'project')
    .map((file) => coverageOf(file, analysis, profiles))
    .filter(({ lines, branches }) => lines.total + branches.total > 0);
  const total = (parts: Covered[]): Covered => ({
    reached: sum(parts.map(({ reached }) => reached)),
    total: sum(parts.map(({ total }) => total)),
  });
  return {
    lines: total(files.map(({ lines }) => lines)),
    branches: total(files.map(({ branches }) => branches)),
    files,
  };
}

function coverageOf({ path, name: file }: CFile, analysis: Analysis, profiles: Profiles): FileCoverage {
  const linesIn = (all: ReachedLines[], id: string): Set<number> => new Set(all.flatMap((each) => each[id] ?? []));
  const functions = analysis.functions
    .filter((each) => each.file === file)
    .map((each) => {
      const [sound, excluded] = [linesIn(profiles.sound, each.id), linesIn(profiles.excluded, each.id)];
      return { ...each, missed: new Set(each.lines.filter((line) => !sound.has(line))), excluded };
    });
  const none = new Set<number>();
  // A macro that makes functions has its branches listed with them.
  const macros = analysis.declarations
    .filter((each) => each.file === file && each.kind === 'macro')
    .filter((macro) => !functions.some(({ lastLine }) => macro.firstLine <= lastLine && lastLine <= macro.lastLine))
    .map((macro) => ({ ...macro, name: macro.names.join(), lines: [], missed: none, excluded: none }));
  const branches = merged(profiles.branches.filter((branch) => branch.path === path));

  const unreached = [...functions, ...macros]
    .sort((a, b) => a.firstLine - b.firstLine)
    .map(
      ({ name, firstLine, lastLine, lines, missed, excluded }): Unreached => ({
        function: name,
        lines: rangesOf(lines, (line) => missed.has(line) && !excluded.has(line)),
        onlyExcluded: rangesOf(lines, (line) => missed.has(line) && excluded.has(line)),
        branches: branches
          .filter(({ line }) => line >= firstLine && line <= lastLine && !missed.has(line))
          .flatMap(notTaken),
      }),
    )
    .filter((each) => each.lines.length + each.onlyExcluded.length + each.branches.length > 0);
  const taken = sum(branches.map((branch) => Math.sign(branch.true) + Math.sign(branch.false)));
  const total = sum(functions.map(({ lines }) => lines.length));
  return {
    file,
    lines: { reached: total - sum(functions.map(({ missed }) => missed.size)), total },
    branches: { reached: taken, total: 2 * branches.length },
    unreached,
  };
}

/** One for each condition in the source, whichever probe, inclusion or use of a macro took it. */
function merged(branches: BranchCount[]): BranchCount[] {
  return [...groupBy(branches, ({ line, column, end }) => `${line}:${column}-${end}`).values()]
    .map((same) => ({
      ...(same[0] as BranchCount),
      true: sum(same.map((each) => each.true)),
      false: sum(same.map((each) => each.false)),
    }))
    .sort((a, b) => a.line - b.line || a.column - b.column);
}

function notTaken({ line, column, ...counts }: BranchCount): Unreached['branches'] {
  if (counts.true > 0) return counts.false > 0 ? [] : [{ line, column, never: 'false' }];
  return [{ line, column, never: counts.false > 0 ? 'true' : 'evaluated' }];
}

/** A range runs on over comments and blank lines, which are not among `lines`. */
function rangesOf(lines: number[], isWanted: (line: number) => boolean): Range[] {
  const ranges: Range[] = [];
  for (const [index, line] of lines.entries()) {
    if (!isWanted(line)) continue;
    const last = ranges.at(-1);
    if (last && last[1] === lines[index - 1]) last[1] = line;
    else ranges.push([line, line]);
  }
  return ranges;
}
