import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { runtimeIn } from './clang.js';
import { EvaluatorError } from './errors.js';
import type { Found } from './finding.js';
import { installAdvice, planInstall } from './install-plan.js';
import { checkRequirements, type RequirementName } from './requirements.js';
import type { Sandbox } from './sandbox.js';

/** The real files behind each tool, since neither rustup's proxies nor the user's PATH work in the sandbox. */
export type Toolchain = {
  clang: string;
  llvmAr: string;
  llvmCov: string;
  llvmNm: string;
  llvmObjcopy: string;
  llvmProfdata: string;
  /** Its archives: the driver without a `main`, and its hooks on `memcmp` and the like. */
  libFuzzer: { driver: string; interceptors: string };
  rustc: string;
  cargo: string;
  /** What the sandbox must show, beyond the system's folders, for the compilers to run. */
  folders: string[];
  sandbox: Sandbox;
  versions: { clang: string; rustc: string };
};

/** Finds every tool, or fails with one message that says what is missing and how to get it. */
export async function findToolchain({ sandbox = true }: { sandbox?: boolean } = {}): Promise<Toolchain> {
  const checks = await checkRequirements(sandbox ? ['grading', 'sandbox'] : ['grading']);
  const problems = checks.flatMap((check) => (check.ok ? [] : [check.problem]));
  if (problems.length > 0) {
    throw new EvaluatorError([...problems, installAdvice(await planInstall(checks))].join('\n').trim());
  }

  const tools = Object.fromEntries(checks.map((check) => [check.name, check as Found]));
  const tool = (name: RequirementName): Found => tools[name] as Found;
  const runtime = (name: string): string => runtimeIn(tool('clang-runtimes').path, name) ?? '';
  const [clang, rustc] = [tool('clang'), tool('rust')];
  return {
    clang: clang.path,
    llvmAr: tool('llvm-ar').path,
    llvmCov: tool('llvm-cov').path,
    llvmNm: tool('llvm-nm').path,
    llvmObjcopy: tool('llvm-objcopy').path,
    llvmProfdata: tool('llvm-profdata').path,
    libFuzzer: { driver: runtime('fuzzer_no_main'), interceptors: runtime('fuzzer_interceptors') },
    rustc: rustc.path,
    cargo: join(dirname(rustc.path), 'cargo'),
    folders: [...new Set([rustc.path, clang.path].flatMap(installationFolders))],
    sandbox: { prlimit: tool('prlimit').path, bwrap: sandbox ? tool('bubblewrap').path : null },
    versions: { clang: clang.version ?? '', rustc: rustc.version ?? '' },
  };
}

/** Never the whole prefix, which may be the user's home. */
function installationFolders(compiler: string): string[] {
  const prefix = dirname(dirname(compiler));
  const sandboxShowsIt = prefix === '/' || prefix === '/usr' || prefix.startsWith('/usr/lib/');
  if (sandboxShowsIt) return [];
  const folders = ['lib', 'lib64', 'libexec', 'include'].map((name) => join(prefix, name));
  return [dirname(compiler), ...folders.filter((folder) => existsSync(folder))];
}
