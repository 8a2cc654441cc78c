import { statfs } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { cacheFolder } from './paths.js';
import type { Sandbox } from './sandbox.js';
import { trySandbox } from './sandbox-trial.js';

/** A build or two. */
const LEAST_FREE_BYTES = 100e6;

/** Why this machine could grade nothing just now, whatever it were given. */
export async function whyUnfit({ prlimit, bwrap }: Sandbox): Promise<string | undefined> {
  for (const folder of [tmpdir(), cacheFolder()]) {
    // A folder that is not there yet is made when it is needed.
    const disk = await statfs(folder).catch(() => undefined);
    if (disk && disk.bavail * disk.bsize < LEAST_FREE_BYTES) return `${folder} has less than 100 MB free.`;
  }
  const trial = bwrap === null ? undefined : await trySandbox({ prlimit, bwrap });
  return trial?.ok === false ? trial.problem : undefined;
}
