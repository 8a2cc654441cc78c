import { existsSync, realpathSync } from 'node:fs';
import { machine } from 'node:os';
import { basename, dirname, join } from 'node:path';
import type { Finding, Lacking } from './finding.js';
import { askProgram, isExecutable, namesIn, pathFolders } from './programs.js';

const RUNTIMES = ['asan', 'msan', 'ubsan_standalone', 'profile', 'fuzzer_no_main', 'fuzzer_interceptors'];

export async function findClang(): Promise<Finding> {
  const clang = realClang();
  if (clang === undefined) return lacking('clang is missing.', clang, (suffix) => `clang${suffix}`);
  const version = (await askProgram(clang, ['--version']))?.split('\n')[0];
  if (!version) return { ok: false, problem: `${clang} does not run. Reinstall it, or take it off PATH.` };
  return { ok: true, path: clang, version };
}

/** Only a tool from clang's own folder will do, since the coverage formats change between versions. */
export function findLlvmTool(name: string): Finding {
  const clang = realClang();
  const path = clang && join(dirname(clang), name);
  if (path && isExecutable(path)) return { ok: true, path };
  const where = clang ? ` from ${dirname(clang)}` : '';
  return lacking(`${name} is missing${where}.`, clang, (suffix) => `llvm${suffix}`);
}

export async function findClangRuntimes(): Promise<Finding> {
  const clang = realClang();
  const resources = clang && (await askProgram(clang, ['-print-resource-dir']));
  const missing = RUNTIMES.filter((name) => !resources || !runtimeIn(join(resources, 'lib'), name));
  if (resources && missing.length === 0) return { ok: true, path: join(resources, 'lib') };
  const problem = `clang's runtime libraries are missing (${missing.join(', ')}).`;
  return lacking(problem, clang, (suffix) => `libclang-rt${suffix}-dev`);
}

/** Passes over links to ccache and its like, which do not work in the sandbox. */
function realClang(): string | undefined {
  return pathFolders()
    .map((folder) => join(folder, 'clang'))
    .filter(isExecutable)
    .map((path) => realpathSync(path))
    .find((path) => basename(path).startsWith('clang'));
}

/** LLVM has two layouts: the processor is in the file's name, or in its folder's. */
export function runtimeIn(lib: string, name: string): string | undefined {
  const fileIn = (folder: string): string =>
    join(lib, folder, folder.startsWith(machine()) ? `libclang_rt.${name}.a` : `libclang_rt.${name}-${machine()}.a`);
  return namesIn(lib)
    .map(fileIn)
    .find((path) => existsSync(path));
}

/** A package completes a clang only if that clang is the distribution's, and the package is of the same version. */
function lacking(problem: string, clang: string | undefined, packageName: (suffix: string) => string): Lacking {
  const suffix = clang === undefined ? '' : /\/lib\/llvm(-\d+)\/bin\//.exec(clang)?.[1];
  if (suffix !== undefined) return { ok: false, problem, install: { packages: [packageName(suffix)] } };
  return { ok: false, problem: `${problem} Complete the installation of ${clang}, or take it off PATH.` };
}
