import type { Counterexample, ProbeResult } from '../result.js';
import { estimateDistinct } from './distinct.js';
import { listedBatches, type Plan, planBatches } from './plan.js';
import type { Programs } from './programs.js';
import { type Compare, compareEvery, compareSample } from './rounds.js';
import { addTally, emptyTally, excludedIn, type Tally } from './tally.js';
import type { Session, Workers } from './workers.js';

export type Fuzzed = Omit<ProbeResult, 'name' | 'final' | 'status' | 'reason'>;

export type Fuzzing = {
  plan: Plan;
  /** Inputs made for this candidate: the tapes at the start of the guide's pool, and more by the plan. */
  aim?: () => Promise<{ plan: Plan; finds: number } | undefined>;
  /** Told how many of the plan's inputs are done. */
  onProgress?: (phase: 'fuzzing' | 'shrinking', done: number) => void;
  /** Whether a failure is put in words as it was found, and not made smaller first. */
  isRough?: boolean;
};

/** `planned` are the inputs that were asked for, and `extra` those on top. */
type Compared = { planned: Tally; extra: Tally; exhaustive: boolean };

/** Compares one probe's two sides until the plan's count of inputs agree, or one does not. */
export async function fuzz(workers: Workers, programs: Programs, fuzzing: Fuzzing): Promise<Fuzzed> {
  const compared = await compareAll(workers, programs, fuzzing);
  const failure = compared.planned.failure ?? compared.extra.failure;
  if (!failure) return countsOf(compared);

  fuzzing.onProgress?.('shrinking', compared.planned.inputs);
  await using session = workers.openSession(programs);
  const counterexample: Counterexample = await session.run('shrink', {
    failure,
    costs: fuzzing.plan.guide.costs,
    isRough: fuzzing.isRough,
  });
  return {
    ...countsOf({ planned: addTally(compared.planned, compared.extra), extra: emptyTally(), exhaustive: false }),
    counterexample,
  };
}

async function compareAll(workers: Workers, programs: Programs, fuzzing: Fuzzing): Promise<Compared> {
  const { plan, aim, onProgress } = fuzzing;
  await using session = workers.openSession(programs);
  let done = 0;
  const compare = comparer(session, () => {});
  const comparePlanned = comparer(session, (inputs) => {
    done += inputs;
    onProgress?.('fuzzing', done);
  });

  onProgress?.('fuzzing', 0);
  const { isExhaustive: exhaustive, ...numbered } = await compareEvery(compare, plan);
  const [planned, extra] = exhaustive ? [numbered, emptyTally()] : [emptyTally(), numbered];
  const stages = [
    async () => addTally(extra, await compare(listedBatches(plan.guide, 'pool', 0, plan.guide.poolSize))),
    // An exhausted probe gets its inputs again in other orders, for what the Rust may keep between calls.
    exhaustive
      ? async () => addTally(extra, await compare(planBatches({ ...plan, count: Math.min(plan.count, 2000) })))
      : async () => addTally(planned, await compareSample(comparePlanned, plan)),
    async () => {
      const aimed = exhaustive ? undefined : await aim?.();
      if (!aimed) return;
      const finds = listedBatches(aimed.plan.guide, 'pool', 0, aimed.finds);
      addTally(extra, await compare([...finds, ...planBatches(aimed.plan)]));
    },
  ];
  for (const stage of stages) if (!planned.failure && !extra.failure) await stage();
  return { planned, extra, exhaustive };
}

function comparer(session: Session, onInputs: (inputs: number) => void): Compare {
  return async (batches, onBatch) => {
    const total = emptyTally();
    // In the batches' order, so that the failure and the counts are the same at any thread count.
    for await (const [batch, tally] of session.runInOrder('compareBatch', batches)) {
      onBatch?.(batch, tally);
      onInputs(tally.inputs);
      if (addTally(total, tally).failure) break;
    }
    return total;
  };
}

function countsOf({ planned, extra, exhaustive }: Compared): Fuzzed {
  const { inputs, skipped, exclusions, sketch } = planned;
  const distinct = exhaustive ? inputs : Math.min(inputs, estimateDistinct(sketch));
  return {
    inputs,
    distinct,
    exhaustive,
    extra: extra.inputs,
    extraExcluded: excludedIn(extra),
    skipped,
    excluded: excludedIn(planned),
    exclusions,
  };
}
