import type { FailureKind } from '../result.js';
import { reasonToExclude } from './exclude.js';
import type { Batch } from './inputs.js';
import { type Ending, isSkip, lastDigest } from './protocol.js';
import type { Sides } from './side.js';
import { type Failure, failureOf, runTrial, type Trial } from './trial.js';

/** An input on which the sides differed in a batch. */
export type Suspect = {
  input: Batch;
  /** What the Rust's process had run before it. */
  history: Batch;
  /** The C's digest in the batch. */
  expected: bigint;
  /** How the Rust ended there, if it did not answer. */
  ending: Ending | null;
};

export type Finding =
  { type: 'agreed'; skipped: boolean } | { type: 'excluded'; reason: string } | { type: 'failed'; failure: Failure };

/** How often a result that may vary gets to show it again. */
const RETRIES = 16;

/** Decides whether a difference is the Rust's fault, the C's, or nobody's. */
export async function confirm(sides: Sides, suspect: Suspect): Promise<Finding> {
  const alone = await runTrial(sides, [suspect.input]);
  const failure = failureOf(alone) ?? (alone && (await explainAgreement(sides, suspect, alone)));
  if (alone && !failure) return { type: 'agreed', skipped: isSkip(lastDigest(alone.c) ?? 0n) };

  const reason = await reasonToExclude(sides, suspect.input);
  if (failure && !reason) return { type: 'failed', failure };
  return { type: 'excluded', reason: reason ?? 'a result that varies' };
}

/** The sides agree on the input alone. So one remembers earlier inputs, or the Rust varies, or it was only slow. */
async function explainAgreement(sides: Sides, suspect: Suspect, alone: Trial): Promise<Failure | undefined> {
  const { input, history, expected, ending } = suspect;
  const answer = lastDigest(alone.c);
  // Where the C remembers, what counts is a fresh process for each input, and that has just agreed.
  if (answer !== expected) return undefined;
  // Slow, but no hang. One that needs the history is still found, since it lasts any limit out.
  if (ending?.type === 'timeout' && alone.rust.cpuMs > 500) return undefined;

  for (let retry = 0; retry < RETRIES; retry++) {
    const failure = failureOf(await runTrial(sides, [input]));
    if (failure) return failure;
  }

  const inSequence = await runTrial(sides, [history, input]);
  if (!inSequence || lastDigest(inSequence.c) !== answer) return undefined;
  const failure = failureOf(inSequence);
  if (failure) return EXCUSABLE_IN_SEQUENCE.includes(failure.kind) ? undefined : failure;

  const gaveAnotherResult = !ending || ending.type === 'stopped';
  return gaveAnotherResult ? { ...alone, kind: 'varies' } : undefined;
}

/** Leaks add up over a batch, and are as harmless in the Rust as in the C. */
const EXCUSABLE_IN_SEQUENCE: FailureKind[] = ['memory'];
