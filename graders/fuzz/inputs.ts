/** Something drawn or emitted. */
export type Value =
  { type: 'int'; value: bigint } | { type: 'float'; value: number } | { type: 'bytes' | 'text'; value: Uint8Array };

/** One input, spelled out as the values of its draws. */
export type Tape = Value[];

/** The lengths that an input's bytes and text have, as far as each draw's maximum allows. */
export type SizeClass = { shortest: number; longest: number };

/** Consecutive inputs. The runtime makes each from the seed, the size class and its index alone. */
export type Batch = { seed: bigint; sizes: SizeClass; first: number; count: number };

export type Inputs = Batch | Tape;

export function slice(batch: Batch, start: number, end: number = batch.count): Batch {
  return { ...batch, first: batch.first + start, count: end - start };
}

export function inputAt(batch: Batch, offset: number): Batch {
  return slice(batch, offset, offset + 1);
}

export function countOf(inputs: Inputs): number {
  return Array.isArray(inputs) ? 1 : inputs.count;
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
