import { EvaluatorError } from '../../system/errors.js';
import type { Job } from '../../system/sandbox.js';
import type { Programs } from '../fuzz/programs.js';
import type { Cost, Reply } from '../fuzz/protocol.js';
import { openServers } from '../fuzz/servers.js';
import { hangLimit } from '../fuzz/time-limits.js';
import type { WorkloadInputs } from './inputs.js';

export type TimedRun = Cost & Pick<Reply, 'digests' | 'ending'>;

/** A grade limits each input alone, and a workload has many. This goes by the clock on the wall, so it is generous. */
const PATIENCE = { baseMs: 60_000, timesTheC: 200 };

/**
 * Runs all of a workload's inputs on the candidate's side of `programs`. Each run has a new sandbox, so it finds no
 * file of an earlier one, and no lucky layout of memory lasts from run to run.
 */
export async function timedRun(programs: Programs, { timed, cpuMs }: WorkloadInputs): Promise<TimedRun> {
  const job = programs.jobs.candidate as Job;
  using sides = openServers({ ...programs, jobs: { candidate: { ...job, env: { ...job.env, TE_TIMED: '1' } } } });
  const limit = hangLimit(cpuMs);
  const run = (count: number): Promise<Reply> => sides.run('candidate', { inputs: [{ ...timed, count }], limit });
  // The first request hands over the inputs. The second shows how much memory they and the runtime take.
  await run(0);
  const idleBytes = (await run(0)).spent.fork.peakBytes;

  const patienceMs = PATIENCE.baseMs + PATIENCE.timesTheC * cpuMs;
  let isGivenUp = false;
  const timer = setTimeout(() => {
    isGivenUp = true;
    sides[Symbol.dispose]();
  }, patienceMs);
  try {
    const { digests, ending, spent } = await run(timed.count);
    const { fork, orphans } = spent;
    const ownBytes = Math.max(idleBytes, fork.peakBytes, orphans.peakBytes) - idleBytes;
    // For a program, the fork only lays out files and reads the results.
    const cost = programs.isProgram ? orphans : { cpuMs: fork.cpuMs + orphans.cpuMs, peakBytes: ownBytes };
    return { ...cost, digests, ending };
  } catch (error) {
    throw isGivenUp ? new EvaluatorError(`a run was given up after ${Math.round(patienceMs / 1000)} s`) : error;
  } finally {
    clearTimeout(timer);
  }
}
