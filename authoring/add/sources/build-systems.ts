import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { globSync } from 'tinyglobby';
import { installAdvice } from '../../../system/install-plan.js';
import { findProgram } from '../../../system/programs.js';
import { recordedCommands, runBuildScript } from './build-script.js';
import type { CompileCommand } from './commands.js';
import { type Copy, textOf } from './copy.js';
import { readDatabase } from './database.js';
import { likelyIncludeFolders } from './headers.js';

export type BuildSystem = {
  name: 'compile_commands.json' | 'CMake' | 'configure' | 'Makefile' | 'folder';
  isIn: (folder: string) => boolean;
  commandsOf: (copy: Copy) => Promise<Found>;
};

/** A build that failed part of the way has both. */
type Found = { commands: CompileCommand[]; problem?: string };

const DATABASES = ['compile_commands.json', '*/compile_commands.json'];
const MAKEFILES = ['{GNUmakefile,makefile,Makefile}', '{src,source,lib}/{GNUmakefile,makefile,Makefile}'];

const CMAKE_FOLDER = 'cmake-output';

/** A release has what these make, and the machine may lack them. */
const NO_AUTOTOOLS = ['ACLOCAL', 'AUTOCONF', 'AUTOHEADER', 'AUTOMAKE', 'MAKEINFO'].map((tool) => `${tool}=:`);

/** The most exact comes first. */
export const BUILD_SYSTEMS: BuildSystem[] = [
  { name: 'compile_commands.json', isIn: (folder) => !!firstOf(folder, DATABASES), commandsOf: fromDatabase },
  { name: 'CMake', isIn: (folder) => existsSync(join(folder, 'CMakeLists.txt')), commandsOf: fromCMake },
  { name: 'configure', isIn: (folder) => existsSync(join(folder, 'configure')), commandsOf: fromConfigure },
  { name: 'Makefile', isIn: (folder) => !!firstOf(folder, MAKEFILES), commandsOf: fromMakefile },
  { name: 'folder', isIn: () => true, commandsOf: fromFolder },
];

async function fromDatabase(copy: Copy): Promise<Found> {
  const commands = readDatabase(copy, firstOf(copy.root, DATABASES) ?? '');
  if (!commands) return passedOver('it is not a JSON list of commands.');
  return commands.length > 0 ? { commands } : passedOver('it names no C file of this project.');
}

async function fromCMake(copy: Copy): Promise<Found> {
  const lacking = lackOf('cmake', 'make');
  if (lacking) return lacking;
  const settings = {
    CMAKE_EXPORT_COMPILE_COMMANDS: 'ON',
    CMAKE_C_COMPILER: copy.toolchain.clang,
    // Most projects ask for a C++ compiler by default, and none is used here.
    CMAKE_CXX_COMPILER: copy.toolchain.clang,
    CMAKE_CXX_COMPILER_WORKS: 'ON',
    CMAKE_POLICY_VERSION_MINIMUM: '3.5',
    BUILD_TESTING: 'OFF',
  };
  const flags = Object.entries(settings).map(([name, value]) => `-D${name}=${value}`);
  const failure = await runBuildScript(copy, ['cmake', '-S.', `-B${CMAKE_FOLDER}`, '-Wno-dev', ...flags]);
  if (failure) return passedOver(failure);
  const generatesFiles = copy.paths.some(
    (path) => /CMakeLists\.txt$|\.cmake$/.test(path) && /add_custom_(command|target)/i.test(textOf(copy, path)),
  );
  if (generatesFiles) await runBuildScript(copy, ['make', '-k', '-C', CMAKE_FOLDER]);
  return { commands: readDatabase(copy, `${CMAKE_FOLDER}/compile_commands.json`) ?? [] };
}

async function fromConfigure(copy: Copy): Promise<Found> {
  const lacking = lackOf('make');
  if (lacking) return lacking;
  const shell = /^#!.*bash/.test(textOf(copy, 'configure')) ? 'bash' : 'sh';
  const failure = await runBuildScript(copy, [shell, './configure']);
  return failure ? passedOver(failure) : fromMakefile(copy);
}

async function fromMakefile(copy: Copy): Promise<Found> {
  const lacking = lackOf('make');
  if (lacking) return lacking;
  const make = ['make', '-k', '-C', dirname(firstOf(copy.root, MAKEFILES) ?? '.'), ...NO_AUTOTOOLS];
  let failure: string | undefined;
  // The second is for a Makefile that names a compiler by its path, or one that the machine lacks.
  for (const overrides of [[], ['-B', 'CC=cc']]) {
    failure = await runBuildScript(copy, [...make, ...overrides], { records: true });
    const commands = recordedCommands(copy);
    if (commands.length > 0) return { commands, problem: failure && `the build did not finish. ${failure}` };
    if (failure?.startsWith('make was stopped')) break;
  }
  return passedOver(failure ?? 'it compiles no C.');
}

async function fromFolder(copy: Copy): Promise<Found> {
  const includeFolders = likelyIncludeFolders(copy);
  const files = copy.paths.filter((path) => path.endsWith('.c'));
  return { commands: files.map((file) => ({ file, flags: [], includeFolders, forcedHeaders: [] })) };
}

function firstOf(folder: string, patterns: string[]): string | undefined {
  return patterns.flatMap((pattern) => globSync(pattern, { cwd: folder }).sort())[0];
}

function lackOf(...tools: string[]): Found | undefined {
  const packages = tools.filter((tool) => !findProgram(tool));
  if (packages.length === 0) return undefined;
  return passedOver(`this machine has no ${packages.join(' and no ')}. ${installAdvice({ packages })}`);
}

function passedOver(why: string): Found {
  return { commands: [], problem: `passed over, since ${why}` };
}
