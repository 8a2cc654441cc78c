import type { FailureKind } from '../result.js';
import type { Inputs } from './inputs.js';
import { type Draw, type Ending, lastDigest, type Reply, type TimeLimit } from './protocol.js';
import type { Sides } from './side.js';
import { BATCH_LIMIT, hangLimit } from './time-limits.js';

/** Both sides, traced, on the same inputs in fresh forks. It is about the last input. */
export type Trial = { inputs: Inputs[]; c: Reply; rust: Reply };

/** A trial that the Rust failed. */
export type Failure = Trial & { kind: FailureKind };

type Limits = { c: TimeLimit; rust: (oracleMs: number) => TimeLimit };

/** Nothing, where the C does not answer. */
export async function runTrial(
  sides: Sides,
  inputs: Inputs[],
  limits: Limits = { c: BATCH_LIMIT, rust: hangLimit },
): Promise<Trial | undefined> {
  const c = await sides.run('plain', { inputs, limit: limits.c, trace: true });
  if (c.ending) return undefined;
  return { inputs, c, rust: await sides.run('candidate', { inputs, limit: limits.rust(c.cpuMs), trace: true }) };
}

export function failureOf(trial: Trial | undefined): Failure | undefined {
  if (!trial || lastDigest(trial.c) === lastDigest(trial.rust)) return undefined;
  if (trial.rust.ending) return { ...trial, kind: kindOfEnding(trial.rust.ending) };
  return { ...trial, kind: firstDifferingDraw(trial) === undefined ? 'mismatch' : 'draws' };
}

/** The index of the first draw that the two probes ask for differently. */
export function firstDifferingDraw({ c, rust }: Trial): number | undefined {
  const isSame = (a?: Draw, b?: Draw): boolean => a?.type === b?.type && a?.min === b?.min && a?.max === b?.max;
  const index = c.draws.slice(0, rust.draws.length).findIndex((draw, at) => !isSame(draw, rust.draws[at]));
  return index < 0 ? undefined : index;
}

function kindOfEnding(ending: Ending): FailureKind {
  if (ending.type === 'timeout') return 'hang';
  if (ending.type === 'stopped') return 'panic';
  if (ending.type === 'exit') return 'exit';
  if (/has overflowed its stack/.test(ending.stderr)) return 'stack-overflow';
  // SIGKILL is the kernel's answer where the machine has less memory than our limit allows.
  if (/memory allocation of \d+ bytes failed/.test(ending.stderr) || ending.signal === 'SIGKILL') return 'memory';
  return ending.signal === 'SIGABRT' ? 'abort' : 'crash';
}
