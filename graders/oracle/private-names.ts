import type { Staged } from '../../corpora/compile.js';
import { type Job, runOwnJob } from '../../system/sandbox.js';

/**
 * A project may have a `poll` or a `clock` of its own, which would take the place of libc's in our runtime too. So in
 * the project's objects, such a symbol gets another name.
 */
export async function keepNamesPrivate(
  { toolchain }: Staged,
  objects: string[],
  ours: string[],
  folder: string,
): Promise<void> {
  const run = async (...command: Job['command']): Promise<string[]> => {
    const job = { command, readable: [...ours, ...toolchain.folders], writable: [folder] };
    return (await runOwnJob(toolchain.sandbox, job, 'failed while building the oracle')).split('\n');
  };
  const symbols = (...args: string[]): Promise<string[]> =>
    run(toolchain.llvmNm, '--extern-only', '--no-llvm-bc', '--quiet', '-j', ...args);
  const needed = new Set(await symbols(...ours));
  const defined = new Set(await symbols('--defined-only', ...objects));
  const renames = [...defined]
    .filter((name) => /^[a-z]\w*$/i.test(name) && needed.has(name))
    .map((name) => `--redefine-sym=${name}=te_project_${name}`);
  if (renames.length > 0) for (const object of objects) await run(toolchain.llvmObjcopy, ...renames, object);
}
