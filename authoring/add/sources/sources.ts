import { resolve } from 'node:path';
import type { OnActivity } from '../../../graders/grader.js';
import { InputError } from '../../../system/errors.js';
import { scratchFolder } from '../../../system/files.js';
import { suggestion } from '../../../system/nearest.js';
import { count, indent } from '../../../system/text.js';
import type { Toolchain } from '../../../system/toolchain.js';
import { BUILD_SYSTEMS, type BuildSystem } from './build-systems.js';
import { AUXILIARY, chooseUnits, UNBUILT, UNNEEDED, type Wanted } from './choose.js';
import { type Copy, copyProject } from './copy.js';
import { type LaidOut, layOut } from './lay-out.js';
import { compileUnits, type LeftOut } from './units.js';

/** The C of a project, taken out of its build. Paths are relative to the project's folder. */
export type Sources = LaidOut & {
  buildSystem: BuildSystem['name'];
  /** The one file with a `main`. */
  main: string | undefined;
  leftOut: LeftOut[];
};

export type SourceOptions = Wanted & {
  /** Glob patterns for the only files to look at, which are then taken as a plain folder. */
  only?: string[];
  onActivity?: OnActivity;
};

const CPP = /\.(cc|cpp|cxx|c\+\+|C|hpp|hxx|hh)$/;

const MOST_REASONS = 12;

/** Finds a project's sources and flags by the first build system that works. The folder is only read. */
export async function findSources(folder: string, toolchain: Toolchain, options: SourceOptions = {}): Promise<Sources> {
  const notes: string[] = [];
  const reasons = new Map<string, string>();
  const functions: string[] = [];
  for (const { name, isIn, commandsOf } of BUILD_SYSTEMS) {
    if (options.only ? name !== 'folder' : !isIn(folder)) continue;
    using scratch = scratchFolder();
    options.onActivity?.(`finding the sources (${name})`);
    const copy = await copyProject(resolve(folder), scratch.path, toolchain, options.only);
    requireC(copy);

    const { commands, problem } = await commandsOf(copy);
    if (problem) notes.push(`${name}: ${problem}`);
    if (commands.length === 0 && problem) continue;
    const compiled = await compileUnits(copy, commands);
    // A stale database lacks what the build generates, which the build itself can make again.
    const isStale = name === 'compile_commands.json' && compiled.failed.some(({ reason }) => /header/.test(reason));
    if (isStale && BUILD_SYSTEMS.slice(1, -1).some((system) => system.isIn(folder))) {
      notes.push(`${name}: passed over, since a header that it needs is gone.`);
      continue;
    }
    const choice = chooseUnits(copy, compiled, options);
    const leftOut = [...choice.leftOut, ...copy.paths.filter(isCpp).map((file) => ({ file, reason: 'it is C++' }))];
    if (choice.units.length === 0) {
      // The first build that has a file knows its flags, so what a later one finds wrong with it would mislead.
      for (const { file, reason } of leftOut) if ((reasons.get(file) ?? UNBUILT) === UNBUILT) reasons.set(file, reason);
      functions.push(...compiled.units.flatMap((unit) => unit.functions));
      continue;
    }
    const { notes: more, ...laidOut } = layOut(copy, choice.units, compiled.remedies);
    return { buildSystem: name, ...laidOut, main: choice.main, leftOut, notes: [...notes, ...more] };
  }
  const { function: wanted } = options;
  const obstacles = [...reasons].filter(([, reason]) => !(wanted && [UNNEEDED, AUXILIARY].includes(reason)));
  const listed = listReasons(obstacles.map(([file, reason]) => `${file}: ${reason}`));
  const problem = wanted
    ? `No ${listed.length > 0 ? 'usable ' : ''}C of this project defines a function "${wanted}".${suggestion(wanted, functions)}`
    : 'None of the C of this project can be used.';
  throw new InputError([problem, ...[...listed, ...notes].map(indent)].join('\n'));
}

/** The first few, for an error's message. */
export function listReasons(reasons: string[]): string[] {
  const rest = reasons.length - MOST_REASONS;
  return [...reasons.slice(0, MOST_REASONS), ...(rest > 0 ? [`and ${rest} more`] : [])];
}

function isCpp(path: string): boolean {
  return CPP.test(path);
}

function requireC({ origin, paths }: Copy): void {
  if (paths.some((path) => /\.[ch]$/.test(path))) return;
  const cpp = paths.filter(isCpp);
  throw new InputError(
    cpp.length > 0
      ? `This project is C++ (${count(cpp.length, 'file')}, such as ${cpp[0]}), and only C can be made a corpus.`
      : `There is no C in ${origin}: it has no .c or .h file.`,
  );
}
