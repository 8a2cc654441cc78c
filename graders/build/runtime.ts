import { join } from 'node:path';
import { cachedFolder } from '../../system/cache.js';
import { type Files, hashFiles, readFiles, writeFiles } from '../../system/files.js';
import { packageRoot } from '../../system/paths.js';
import { type Job, runOwnJob } from '../../system/sandbox.js';
import type { Toolchain } from '../../system/toolchain.js';

/** `libte_probe.rlib` for candidates, or `libte_probe.a` for oracles. */
const CRATE_FLAGS = {
  candidate: ['--crate-type=rlib'],
  oracle: ['--crate-type=staticlib', '--cfg=feature="oracle"', '-Cpanic=abort', '-Clto'],
};

/** The te_probe crate's manifest and sources, and under c/ its C. */
export function runtimeFiles(): Promise<Files> {
  return readFiles(join(packageRoot, 'graders', 'runtime'), ['Cargo.toml', 'src/**/*.rs', 'c/*.[ch]']);
}

/** The folder with te_probe built for one side. It is built once, not for every candidate. */
export async function buildRuntime(toolchain: Toolchain, side: keyof typeof CRATE_FLAGS): Promise<string> {
  const files = await runtimeFiles();
  const flags = ['--crate-name=te_probe', '--edition=2024', '-Copt-level=3', '-Ccodegen-units=1', ...CRATE_FLAGS[side]];
  return cachedFolder('runtime', [hashFiles(files), flags, toolchain.versions], async (folder) => {
    await writeFiles(folder, files);
    const commands: Job['command'][] = [
      [toolchain.rustc, 'src/lib.rs', ...flags, '--remap-path-prefix=src=te_probe'],
      [toolchain.clang, '-c', '-O2', 'c/explore.c', 'c/explore-program.c', 'c/survive.c'],
      ...(side === 'candidate' ? [wardenCommand(toolchain)] : []),
    ];
    for (const command of commands) {
      const job = { command, cwd: folder, readable: toolchain.folders, writable: [folder] };
      await runOwnJob(toolchain.sandbox, job, 'could not build the probe runtime');
    }
  });
}

/** Has the warden run a job, and hold it to the limits of the whole sandbox. */
export function warded(job: Job, runtime: string): Job {
  const warden = join(runtime, 'warden');
  return { ...job, command: [warden, ...job.command], readable: [runtime, ...(job.readable ?? [])], isFirst: true };
}

/** Which limit the warden stopped a job for, if it did. */
export function excessIn(stderr: string): string | undefined {
  return /\nstopped for (.*)$/.exec(stderr)?.[1];
}

function wardenCommand({ rustc, clang }: Toolchain): Job['command'] {
  return [
    rustc,
    'src/bin/warden.rs',
    '--edition=2024',
    '--extern=te_probe=libte_probe.rlib',
    `-Clinker=${clang}`,
    '-Cstrip=symbols',
  ];
}
