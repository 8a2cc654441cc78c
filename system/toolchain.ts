import { accessSync, constants, existsSync, realpathSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { execa } from 'execa';
import { EvaluatorError } from './errors.ts';
import { packageRoot } from './paths.ts';
import type { Sandbox } from './sandbox.ts';

/** The real files behind each tool, since neither rustup's proxies nor the user's PATH work in the sandbox. */
export type Toolchain = {
  clang: string;
  llvmAr: string;
  llvmCov: string;
  llvmProfdata: string;
  rustc: string;
  cargo: string;
  /** What the sandbox must show, beyond the system's folders, for the compilers to run. */
  folders: string[];
  sandbox: Sandbox;
  versions: { clang: string; rustc: string };
};

/** Finds every tool, or fails with one message that says what is missing and how to get it. */
export async function findToolchain({ sandbox = true }: { sandbox?: boolean } = {}): Promise<Toolchain> {
  const clang = realpathSync(onPath('clang'));
  const sysroot = (await execa(onPath('rustc'), ['--print', 'sysroot'], { cwd: packageRoot })).stdout;
  const rustc = join(sysroot, 'bin', 'rustc');
  const beside = (name: string): string => join(dirname(clang), name);
  const version = async (tool: string): Promise<string> =>
    (await execa(tool, ['--version'])).stdout.split('\n')[0] ?? '';
  return {
    clang,
    llvmAr: beside('llvm-ar'),
    llvmCov: beside('llvm-cov'),
    llvmProfdata: beside('llvm-profdata'),
    rustc,
    cargo: join(sysroot, 'bin', 'cargo'),
    folders: [sysroot, dirname(dirname(clang))].filter((folder) => folder !== '/usr' && existsSync(folder)),
    sandbox: { prlimit: onPath('prlimit'), bwrap: sandbox ? onPath('bwrap') : null },
    versions: { clang: await version(clang), rustc: await version(rustc) },
  };
}

function onPath(name: string): string {
  for (const folder of (process.env.PATH ?? '').split(delimiter)) {
    try {
      accessSync(join(folder, name), constants.X_OK);
      return join(folder, name);
    } catch {}
  }
  throw new EvaluatorError(`${name} is missing.`);
}
