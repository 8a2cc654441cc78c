import { countDigests, isRepeat, lastDigest } from './digests.js';
import { reasonToExclude, soundEndOf } from './exclude.js';
import type { Batch, Inputs } from './inputs.js';
import type { Ending } from './protocol.js';
import type { Sides } from './side.js';
import type { Tally } from './tally.js';
import { TRIAL_LIMIT } from './time-limits.js';
import { type Failure, failureAfter, failureOf, runTrial, type Trial } from './trial.js';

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
  return isRepeat(suspect.expected) ? {} : { exclusions: { [reason ?? 'a result that varies']: 1 } };
}

export async function failureInRetries(sides: Sides, inputs: Inputs[]): Promise<Failure | undefined> {
  for (let retry = 0; retry < RETRIES; retry++) {
    const failure = await failureAfter(sides, inputs);
    if (failure) return failure;
  }
  return undefined;
}

/** The sides agree on the input alone. So one remembers earlier inputs, or the Rust varies, or it was only slow. */
async function explainAgreement(sides: Sides, suspect: Suspect, alone: Trial): Promise<Failure | undefined> {
  const { input, history, expected, found } = suspect;
  const ending = typeof found === 'bigint' ? undefined : found.type;
  const onlyTheCRemembers = found === lastDigest(alone.c);
  // A hang that needs the history is still found, since it lasts any limit out.
  const wasOnlySlow = ending === 'timeout' && alone.rust.cpuMs > 500;
  if (onlyTheCRemembers || wasOnlySlow) return undefined;

  const again = await failureInRetries(sides, [input]);
  if (again) return again;
  const cInSequence = await sides.run('plain', { inputs: [history, input], limit: TRIAL_LIMIT });
  const cHadAnotherHistory = lastDigest(cInSequence) !== expected;
  if (cHadAnotherHistory) return undefined;

  const failure = await failureAfter(sides, [history, input]);
  if (failure) return await withSoundHistory(sides, failure, suspect);
  const gaveAnotherResult = !ending || ending === 'stopped';
  return gaveAnotherResult ? { ...alone, kind: 'varies' } : undefined;
}

/** What an unsound input leaves behind in the C is no answer to rely on. */
async function withSoundHistory(
  sides: Sides,
  failure: Failure,
  { history, input }: Suspect,
): Promise<Failure | undefined> {
  // Leaks add up over a batch, and are as harmless as the C's.
  if (failure.kind === 'memory' || failure.kind === 'excess') return undefined;
  const sound = await soundEndOf(sides, history);
  if (sound.count === history.count) return failure;
  return sound.count > 0 ? await failureAfter(sides, [sound, input]) : undefined;
}
