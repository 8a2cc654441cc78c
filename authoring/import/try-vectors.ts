import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { clang, type Staged } from '../../corpora/compile.js';
import { EvaluatorError, hasCode } from '../../system/errors.js';
import { scratchFolder, writeFiles } from '../../system/files.js';
import { confine, type Job, type Sandbox } from '../../system/sandbox.js';
import { startTethered } from '../../system/tether.js';
import type { VectorReport } from './report.js';
import type { Pattern, Skipped, Vector } from './vectors.js';

/** TRACTOR's name for every program, which a usage message may show. */
const PROGRAM = 'driver';

const PATIENCE_SECONDS = 60;
const LIMITS = { memoryBytes: 4 * 1024 ** 3, fileBytes: 64 * 1024 ** 2 };
const SHOWN = 60;

/** The streams are files, which stay exact. They lie outside the sandbox, where the C cannot swap them for links. */
const REDIRECTED = '(exec "$@" <"$0/stdin" >"$0/stdout" 2>"$0/stderr"); echo $?';

/** Builds the corpus's C as a plain program, and runs each vector on it in the sandbox. */
export async function tryVectors(staged: Staged, vectors: (Vector | Skipped)[]): Promise<VectorReport[]> {
  using built = scratchFolder();
  const program = join(built.path, PROGRAM);
  const paths = staged.corpus.files.filter(({ role, path }) => role === 'project' && path.endsWith('.c'));
  const args = [...paths.map(({ path }) => path), '-lm', '-lpthread', '-ldl', '-o', program];
  await clang(staged, { subject: 'the program', args, flags: ['-O2'], out: built.path });

  const reports: VectorReport[] = [];
  for (const vector of vectors) {
    const { name } = vector;
    if ('reason' in vector) reports.push({ name, status: 'skipped', reason: vector.reason });
    else {
      const differences = await differencesOf(staged.toolchain.sandbox, program, vector);
      reports.push(differences.length > 0 ? { name, status: 'failed', differences } : { name, status: 'passed' });
    }
  }
  return reports;
}

async function differencesOf(sandbox: Sandbox, program: string, vector: Vector): Promise<string[]> {
  using streams = scratchFolder();
  using folder = scratchFolder();
  await writeFiles(streams.path, { stdin: vector.stdin });
  const job: Job = {
    command: [program, ...vector.argv],
    cwd: folder.path,
    readable: [program],
    writable: [folder.path],
    limits: LIMITS,
  };
  const { file, args, ...launch } = confine(sandbox, job);
  const shell = { file: '/bin/sh', args: ['-c', REDIRECTED, streams.path, file, ...args] };
  const ended = await startTethered({ ...launch, ...shell, timeoutMs: PATIENCE_SECONDS * 1000 }).ended;
  if (ended.timedOut) return [`it did not end within ${PATIENCE_SECONDS} seconds`];
  if (!ended.ok) throw new EvaluatorError(`Could not run ${vector.name}: ${ended.stderr || ended.how}`);

  const differences = Number(ended.stdout) === vector.rc ? [] : [`rc: expected ${vector.rc}, got ${ended.stdout}`];
  for (const stream of ['stdout', 'stderr'] as const) {
    const mismatch = mismatchOf(vector[stream], await readFile(join(streams.path, stream), 'utf8'));
    if (mismatch) differences.push(`${stream}: ${mismatch}`);
  }
  return differences;
}

function mismatchOf({ text, regex }: Pattern, output: string): string | undefined {
  if (regex) {
    try {
      const isFound = runInNewContext('regex.test(output)', { regex, output }, { timeout: PATIENCE_SECONDS * 1000 });
      return isFound ? undefined : `expected a match of ${excerpt(text, 0)}, got ${excerpt(output, 0)}`;
    } catch (error) {
      if (!hasCode(error, 'ERR_SCRIPT_EXECUTION_TIMEOUT')) throw error;
      return `no match of ${excerpt(text, 0)} was found within ${PATIENCE_SECONDS} seconds`;
    }
  }
  if (text === output) return undefined;
  let same = 0;
  while (text[same] === output[same]) same++;
  const from = same < SHOWN ? 0 : same - SHOWN / 2;
  return `expected ${excerpt(text, from)}, got ${excerpt(output, from)}`;
}

function excerpt(text: string, from: number): string {
  const shown = JSON.stringify(text.slice(from, from + SHOWN));
  return `${from > 0 ? '…' : ''}${shown}${text.length > from + SHOWN ? '…' : ''}`;
}
