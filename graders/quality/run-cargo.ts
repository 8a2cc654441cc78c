import { EvaluatorError } from '../../system/errors.js';
import { type Finished, type Job, type Limits, runJob } from '../../system/sandbox.js';
import { cargoJob, gradingFlags } from '../build/cargo.js';
import type { Crate } from '../build/crate-folder.js';
import { type Diagnostic, isError, parseDiagnostics } from '../build/diagnostics.js';

export type Ran = Finished & { diagnostics: Diagnostic[]; firstError: string | undefined };

type Options = { flags?: string[]; testFlags?: string[]; limits?: Limits; wallSeconds?: number };

const BUILD_SECONDS = 180;

/** Runs cargo once on a crate that has been written, for a limited time. No lint fails it. */
export async function runCargo(
  crate: Crate,
  command: string[],
  { flags = [], testFlags = [], limits, wallSeconds = BUILD_SECONDS }: Options = {},
): Promise<Ran> {
  const { sandbox } = crate.toolchain;
  const isTesting = testFlags.length > 0;
  const plain = cargoJob(crate, command, [...gradingFlags(crate), '--cap-lints=allow', ...flags], testFlags);
  const job = isTesting && sandbox.bwrap ? offTheDisk(plain) : plain;
  const ran = await runJob(sandbox, { ...job, limits: { ...job.limits, ...limits }, wallSeconds });
  // A test's output is not the compiler's, whatever it looks like.
  const diagnostics = isTesting ? [] : parseDiagnostics(ran.stdout);
  const error = diagnostics.find((each) => isError(each) && each.location);
  return {
    ...ran,
    diagnostics,
    firstError: error && `${error.location?.file}:${error.location?.line}: ${error.message}`,
  };
}

/** Tests are the candidate's code, so cargo works on a copy of what it has built, in the sandbox's own /tmp. */
function offTheDisk({ command, env, readable = [], writable = [], ...job }: Job): Job {
  return {
    ...job,
    command: ['/bin/sh', '-c', 'cp -a target "$CARGO_TARGET_DIR" && exec "$@"', 'sh', ...command],
    env: { ...env, CARGO_TARGET_DIR: '/tmp/target', CARGO_HOME: '/tmp/cargo-home' },
    readable: [...readable, ...writable],
  };
}

/** For a failure that may be the machine's. */
export function failureOf(what: string, { timedOut, firstError, stderr }: Ran): EvaluatorError {
  const cause = timedOut ? 'it ran out of time' : (firstError ?? stderr.trim().split('\n')[0]);
  return new EvaluatorError(`${what} failed: ${cause}`);
}
