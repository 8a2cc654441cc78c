import { addAbortListener } from 'node:events';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { EvaluatorError, InputError } from '../../system/errors.js';
import { scratchFolder } from '../../system/files.js';
import { packageRoot } from '../../system/paths.js';
import { startTethered } from '../../system/tether.js';
import { cut } from '../../system/text.js';
import type { CHORES, Reply } from './child.js';

type Chores = typeof CHORES;

/** Does a chore in a process of its own, which ends with this one or when `closing` is aborted. */
export async function inChild<Name extends keyof Chores>(
  name: Name,
  input: Parameters<Chores[Name]>[1],
  closing: AbortSignal,
): Promise<Awaited<ReturnType<Chores[Name]>>> {
  using scratch = scratchFolder();
  const [asked, answered] = [join(scratch.path, 'input'), join(scratch.path, 'reply')];
  await writeFile(asked, serialize(input));
  const script = join(packageRoot, 'dist/jobs/background/child.js');
  const child = startTethered({ file: process.execPath, args: [script, name, asked, answered] });
  using _closing = addAbortListener(closing, child.kill);
  const { ok, how, stderr } = await child.ended;
  if (!ok) throw new EvaluatorError(`Its process ended early (${how}). ${cut(stderr, 2000)}`.trim());

  const reply: Reply = deserialize(await readFile(answered));
  if ('answer' in reply) return reply.answer as Awaited<ReturnType<Chores[Name]>>;
  throw reply.isInputError ? new InputError(reply.message) : new EvaluatorError(reply.message);
}
