import { realpathSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { machine } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { scratchFolder } from '../../../system/files.js';
import { findProgram, namesIn } from '../../../system/programs.js';
import { confine, type Job } from '../../../system/sandbox.js';
import { startTethered } from '../../../system/tether.js';
import { cut, indent } from '../../../system/text.js';
import { type CompileCommand, commandsIn } from './commands.js';
import { type Copy, readCopied } from './copy.js';

const COMPILERS = ['cc', 'gcc', 'clang', 'c89', 'c99', `${machine()}-linux-gnu-gcc`];

/** Stands in for each compiler. Where calls are recorded, each leaves its folder and arguments in a file. */
const COMPILER = `#!/bin/sh
[ -z "$TE_CALLS" ] && exec "$TE_CLANG" "$@"
printf '%s\\0' "$PWD" "$@" > "$TE_CALLS/$(date +%s%N)-$$"
exec "$TE_CLANG" "$@" -O0 -w
`;

const PATIENCE_MINUTES = 4;

/** Runs someone else's build in the sandbox, where it can write only to the copy. Returns why it failed, if it did. */
export async function runBuildScript(
  { work, root, toolchain }: Copy,
  [tool = '', ...args]: string[],
  { records = false } = {},
): Promise<string | undefined> {
  using compilers = scratchFolder();
  for (const name of COMPILERS) await writeFile(join(compilers.path, name), COMPILER, { mode: 0o755 });
  const calls = join(work, 'calls');
  await mkdir(calls, { recursive: true });

  const program = realpathSync(findProgram(tool) ?? tool);
  const job: Job = {
    command: [program, ...args],
    cwd: root,
    env: {
      PATH: `${compilers.path}:/usr/bin:/bin`,
      HOME: work,
      TE_CLANG: toolchain.clang,
      TE_CALLS: records ? calls : '',
    },
    // CMake keeps its modules in share/.
    readable: [compilers.path, program, ...toolchain.folders, ...sharedBy(program)],
    writable: [work],
    limits: { fileBytes: 1024 ** 3 },
  };
  const launch = { ...confine(toolchain.sandbox, job), timeoutMs: PATIENCE_MINUTES * 60_000 };
  const { ok, timedOut, stdout, stderr } = await startTethered(launch).ended;
  if (ok) return undefined;
  if (timedOut) return `${tool} was stopped after ${PATIENCE_MINUTES} minutes.`;
  const lastWords = (stderr.trim() || stdout.trim()).replaceAll(`${root}/`, '').split(/\n+/);
  const start = lastWords.findIndex((line) => /error/i.test(line));
  const shown = start < 0 ? lastWords.slice(-4) : lastWords.slice(start, start + 4);
  return `${[tool, ...args.filter((arg) => arg === './configure')].join(' ')} failed:\n${indent(cut(shown.join('\n'), 600))}`;
}

/** The compiler's calls in the builds that recorded them, oldest first. */
export function recordedCommands(copy: Copy): CompileCommand[] {
  const calls = join(copy.work, 'calls');
  return namesIn(calls)
    .sort()
    .flatMap((name) => {
      const [folder = '', ...args] = readCopied(copy, join(calls, name))?.toString().split('\0') ?? [];
      const compiles = !args.some((arg) => ['-E', '-M', '-MM'].includes(arg));
      return compiles ? commandsIn(copy, args, (path) => resolve(folder, path)) : [];
    })
    .filter(({ file }) => readCopied(copy, file));
}

function sharedBy(program: string): string[] {
  const share = join(dirname(dirname(program)), 'share');
  return namesIn(share)
    .filter((name) => /^(cmake|bison|pkgconfig)/.test(name))
    .map((name) => join(share, name));
}
