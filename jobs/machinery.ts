import { availableParallelism } from 'node:os';
import { startWorkers } from '../graders/fuzz/workers.js';
import type { Machinery } from '../graders/grader.js';
import { findToolchain } from '../system/toolchain.js';

export type MachineOptions = {
  /** How many fuzzing workers. One for each core, unless given. */
  threads?: number;
  /** `false` builds and runs untrusted code with no sandbox. The result records that. */
  sandbox?: boolean;
};

export async function startMachinery({ threads, sandbox }: MachineOptions): Promise<Machinery & AsyncDisposable> {
  const toolchain = await findToolchain({ sandbox });
  const workers = startWorkers(threads ?? availableParallelism());
  return { toolchain, workers, [Symbol.asyncDispose]: workers[Symbol.asyncDispose] };
}
