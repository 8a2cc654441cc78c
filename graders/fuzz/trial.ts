import { isDeepStrictEqual } from 'node:util';
import type { FailureKind } from '../result.js';
import { lastDigest } from './digests.js';
import type { Inputs } from './inputs.js';
import type { Draw, Emit, Ending, Reply, TimeLimit } from './protocol.js';
import type { Sides } from './side.js';
import { hangLimit, hangLimitForC, TRIAL_LIMIT } from './time-limits.js';

/** Both sides, traced, on the same inputs in fresh forks. It is about the last input. */
export type Trial = { inputs: Inputs[]; c: Reply; rust: Reply };

/** A trial that the Rust failed. */
export type Failure = Trial & { kind: FailureKind };

type Limits = { c: TimeLimit; rust: (oracleMs: number) => TimeLimit };

/** Nothing, where the C does not answer. */
export async function runTrial(
  sides: Sides,
  inputs: Inputs[],
  limits: Limits = { c: TRIAL_LIMIT, rust: sides.programs.isCandidateC ? hangLimitForC : hangLimit },
): Promise<Trial | undefined> {
  const c = await sides.run('plain', { inputs, limit: limits.c, observe: 'last' });
  if (c.ending) return undefined;
  return { inputs, c, rust: await sides.run('candidate', { inputs, limit: limits.rust(c.cpuMs), observe: 'last' }) };
}

/** To draw differently is no failure by itself. But once it has caused one, it is what `sought` looks for. */
export function failureOf(trial: Trial | undefined, sought?: FailureKind): Failure | undefined {
  if (!trial || (lastDigest(trial.c) === lastDigest(trial.rust) && sought !== 'draws')) return undefined;
  if (firstDifferingDraw(trial) !== undefined) return { ...trial, kind: 'draws' };
  if (trial.rust.ending) return { ...trial, kind: kindOfEnding(trial.rust.ending) };
  return lastDigest(trial.c) === lastDigest(trial.rust) ? undefined : { ...trial, kind: 'mismatch' };
}

/** Runs a trial of the last input. After others, the Rust may answer it as the C does then, or as the C does alone. */
export async function failureAfter(sides: Sides, inputs: Inputs[], sought?: FailureKind): Promise<Failure | undefined> {
  const failure = failureOf(await runTrial(sides, inputs), sought);
  if (!failure || failure.rust.ending || inputs.length === 1) return failure;
  const alone = await sides.run('plain', { inputs: inputs.slice(-1), limit: TRIAL_LIMIT });
  return lastDigest(alone) === lastDigest(failure.rust) ? undefined : failure;
}

/** The index of the first draw that the two probes ask for differently, unless their emits differ before it. */
export function firstDifferingDraw(trial: Trial): number | undefined {
  const { c, rust } = trial;
  const request = (draw?: Draw): unknown => draw && [draw.type, draw.min, draw.max];
  const index = firstDifference(trial, c.draws.map(request), rust.draws.map(request));
  if (index === undefined) return undefined;
  const emitsBefore = Math.min(...[c, rust].map(({ draws }) => draws[index]?.emitsBefore ?? Infinity));
  return emitsBefore <= (firstDifferingEmit(trial) ?? Infinity) ? index : undefined;
}

export function firstDifferingEmit(trial: Trial): number | undefined {
  const value = (emit: Emit): unknown => [emit.type, 'value' in emit && emit.value];
  return firstDifference(trial, trial.c.emits.map(value), trial.rust.emits.map(value));
}

/** Where the Rust ended early, what it never got to is no difference. */
function firstDifference({ rust: { ending } }: Trial, c: unknown[], rust: unknown[]): number | undefined {
  const comparable = ending ? rust.length : Math.max(c.length, rust.length);
  for (let index = 0; index < comparable; index++) if (!isDeepStrictEqual(c[index], rust[index])) return index;
  return undefined;
}

function kindOfEnding(ending: Ending): FailureKind {
  if (ending.type === 'timeout') return 'hang';
  if (ending.type === 'stopped') return ending.note === 'a failed allocation' ? 'memory' : 'panic';
  if (ending.type === 'exit' || ending.type === 'excess') return ending.type;
  if (/has overflowed its stack/.test(ending.stderr)) return 'stack-overflow';
  // SIGKILL is the kernel's answer where the machine has less memory than our limit allows.
  if (/memory allocation of \d+ bytes failed/.test(ending.stderr) || ending.signal === 'SIGKILL') return 'memory';
  return ending.signal === 'SIGABRT' ? 'abort' : 'crash';
}
