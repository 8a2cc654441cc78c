/** Something drawn or emitted. */
export type Value =
  { type: 'int'; value: bigint } | { type: 'float'; value: number } | { type: 'bytes' | 'text'; value: Uint8Array };

/** One input, spelled out as the values of its draws. Where their bounds are known, exploring keeps to them. */
export type Tape = (Value & { min?: bigint; max?: bigint })[];

/** The lengths that an input's bytes and text have, as far as each draw's maximum allows. */
export type SizeClass = { shortest: number; longest: number };

/**
 * Made anew, made from a tape of the pool, made cheaply, a tape as it is, counted through like a number's digits, or a
 * workload's values by the names of their draws.
 */
export const ORIGINS = ['fresh', 'mutant', 'bulk', 'pool', 'numbered', 'named'] as const;

/** Consecutive inputs. The runtime makes each from these fields and its index alone. */
export type Batch = {
  origin: (typeof ORIGINS)[number];
  /** The path of a file that `saveMaterial` wrote. */
  material: string;
  seed: bigint;
  sizes: SizeClass;
  first: number;
  count: number;
};

export type Inputs = Batch | Tape;

export function slice(batch: Batch, start: number, end: number = batch.count): Batch {
  return { ...batch, first: batch.first + start, count: end - start };
}

export function inputAt(batch: Batch, offset: number): Batch {
  return slice(batch, offset, offset + 1);
}

export function isBatch(inputs: Inputs): inputs is Batch {
  return !Array.isArray(inputs);
}

export function countOf(inputs: Inputs): number {
  return isBatch(inputs) ? inputs.count : 1;
}

/** The stretches of a batch between the given offsets, which are in ascending order, as [start, end). */
export function stretchesBetween(batch: Batch, gaps: number[]): [start: number, end: number][] {
  return [...gaps, batch.count]
    .map((end, index): [number, number] => [(gaps[index - 1] ?? -1) + 1, end])
    .filter(([start, end]) => start < end);
}

/** The length of a tape's bytes and text together. */
export function bytesIn(tape: Tape): number {
  return tape.reduce((total, { value }) => total + (value instanceof Uint8Array ? value.length : 0), 0);
}
