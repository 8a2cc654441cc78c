import { countDigests, lastDigest } from './digests.js';
import { reasonToExclude } from './exclude.js';
import type { Batch, Inputs } from './inputs.js';
import type { Ending } from './protocol.js';
import type { Sides } from './side.js';
import type { Tally } from './tally.js';
import { type Failure, failureOf, runTrial, type Trial } from './trial.js';

/** An input on which the sides differed in a batch. */
export type Suspect = {
  input: Batch;
  /** What the Rust's process had run before it. */
  history: Batch;
  /** The C's digest in the batch. */
  expected: bigint;
  /** The Rust's digest there, or how it ended. */
  found: bigint | Ending;
};

/** How often a result that may vary gets to show it again. */
const RETRIES = 16;

/** Decides whether a difference is the Rust's fault, the C's, or nobody's. */
export async function confirm(sides: Sides, suspect: Suspect): Promise<Partial<Tally>> {
  const alone = await runTrial(sides, [suspect.input]);
  const failure = failureOf(alone) ?? (alone && (await explainAgreement(sides, suspect, alone)));
  if (alone && !failure) return countDigests(alone.c.digests);

  const reason = await reasonToExclude(sides, suspect.input);
  if (failure && !reason) return { inputs: 1, failure };
  return { exclusions: { [reason ?? 'a result that varies']: 1 } };
}

export async function failureInRetries(sides: Sides, inputs: Inputs[]): Promise<Failure | undefined> {
  for (let retry = 0; retry < RETRIES; retry++) {
    const failure = failureOf(await runTrial(sides, inputs));
    if (failure) return failure;
  }
  return undefined;
}

/** The sides agree on the input alone. So one remembers earlier inputs, or the Rust varies, or it was only slow. */
async function explainAgreement(sides: Sides, suspect: Suspect, alone: Trial): Promise<Failure | undefined> {
  const { input, history, expected, found } = suspect;
  const answer = lastDigest(alone.c);
  // Only the C remembers. What counts then is a fresh process for each input, and that has just agreed.
  if (found === answer) return undefined;
  const ending = typeof found === 'bigint' ? undefined : found.type;
  // Slow, but no hang. One that needs the history is still found, since it lasts any limit out.
  if (ending === 'timeout' && alone.rust.cpuMs > 500) return undefined;

  const inSequence = await runTrial(sides, [history, input]);
  const failure = failureOf(inSequence);
  const again = await failureInRetries(sides, [input]);
  if (again) return again;
  if (!inSequence || lastDigest(inSequence.c) !== expected) return undefined;
  // The Rust may remember as the C does, or not at all. Leaks add up over a batch, and are as harmless as the C's.
  if (failure && lastDigest(failure.rust) !== answer) return failure.kind === 'memory' ? undefined : failure;

  const gaveAnotherResult = !ending || ending === 'stopped';
  return gaveAnotherResult ? { ...alone, kind: 'varies' } : undefined;
}
