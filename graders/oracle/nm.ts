import { dirname } from 'node:path';
import { type Job, runOwnJob } from '../../system/sandbox.js';
import type { Toolchain } from '../../system/toolchain.js';

/** The external symbols of objects or libraries, without their versions. `flags` are llvm-nm's. */
export async function symbolsIn(toolchain: Toolchain, files: string[], ...flags: string[]): Promise<string[]> {
  const options = ['--extern-only', '--no-llvm-bc', '--quiet', '-j', ...flags];
  const command: Job['command'] = [toolchain.llvmNm, ...options, ...files];
  const job = { command, readable: [...new Set(files.map(dirname)), ...toolchain.folders] };
  const listing = await runOwnJob(toolchain.sandbox, job, 'could not list the symbols of the C');
  return [...new Set(listing.match(/^[\w$]+(?=@|$)/gm))];
}
