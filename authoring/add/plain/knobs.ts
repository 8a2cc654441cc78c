import type { Scalar } from '../api/types.js';

export type Range = readonly [low: bigint, high: bigint];

/** The bounds of one draw, which are narrowed where the C misbehaves. */
export type Knob = {
  /** The best first. */
  ranges: Range[];
  /** Two that few functions can object to, to widen from. */
  safe: [Range, Range];
};

/** Gives a knob's bounds as C: constants in a probe, and variables in a trial. */
export type Dial = (knob: Knob) => [low: string, high: string];

const range = (low: number, high: number): Range => [BigInt(low), BigInt(high)];

const NARROWER: Range[] = [
  ...[range(-1_000_000, 1_000_000), range(0, 1_000_000), range(-10_000, 10_000), range(0, 10_000)],
  ...[
    range(-255, 255),
    range(0, 255),
    range(1, 255),
    range(0, 127),
    range(0, 63),
    range(2, 36),
    range(0, 31),
    range(1, 31),
  ],
  ...[range(0, 20), range(2, 16), range(0, 15), range(1, 12), range(0, 7), range(1, 8), range(0, 3)],
];

/** Stands for every float. Any other range of a float's knob is in thousandths. */
const ANY_FLOAT: Range = range(0, 0);

/** Past 16 bits, where sums and lengths overflow. */
const LONGEST = 70_000;

export function scalarKnob(type: Scalar): Knob {
  if (type.kind === 'float') {
    const ranges = [ANY_FLOAT, range(-1e9, 1e9), range(-1e6, 1e6), range(0, 1e6), range(1, 1e5), range(0, 1000)];
    return { ranges, safe: [range(2000, 7000), range(1, 1000)] };
  }
  if (type.kind === 'enum') {
    // The last member is often only a count.
    const last = type.members.length - 1;
    const most = range(0, Math.max(0, last - 1));
    const mask = flagsOf(type);
    return { ranges: [...(mask ? [range(0, mask)] : []), range(0, last), most], safe: [most, range(0, 0)] };
  }
  const [low, high] = boundsOf(type);
  // A draw is an int64_t, whose negative half converts to the upper half of a uint64_t.
  const whole: Range = type.bits === 64 ? [-(2n ** 63n), 2n ** 63n - 1n] : [low, high];
  const positive: Range[] = [0n, 1n].map((from) => [from, whole[1]]);
  const ranges = within([low, high], [...(type.isSigned ? positive : []), ...NARROWER]);
  const [usual = whole] = within([low, high], [range(2, 7)]);
  return { ranges: [whole, ...ranges], safe: [usual, range(0, Math.min(1, Number(high)))] };
}

/** All of an enum's bits, if it seems to be a set of flags. Any smaller range of its knob counts members. */
export function flagsOf({ members, spelling }: Extract<Scalar, { kind: 'enum' }>): number | undefined {
  const mask = members.reduce((all, { value }) => all | value, 0);
  const bits = members.filter(({ value }) => value > 0 && (value & (value - 1)) === 0);
  const isSet = /flag|opt|mask/i.test(spelling)
    ? bits.length >= 2
    : bits.length >= 5 && bits.length >= members.length - 1;
  return isSet && mask >= members.length ? mask : undefined;
}

/** The length of some bytes or text. One that is shorter than the range is skipped. */
export function lengthKnob(length?: Scalar): Knob {
  const most = length?.kind === 'int' ? Math.min(LONGEST, Number(boundsOf(length)[1])) : LONGEST;
  const ranges = [0, 1, 4].flatMap((low) =>
    [most, 4096, 256, 60, 15].filter((high) => high <= most).map((high) => range(low, high)),
  );
  return { ranges: [...ranges, range(16, 127)], safe: [range(16, 60), range(1, 7)] };
}

/** How many elements an array has. */
export const COUNT_KNOB: Knob = {
  ranges: [range(0, 100), range(1, 100), range(2, 100), range(0, 16), range(1, 16), range(1, 8)],
  safe: [range(8, 16), range(2, 3)],
};

/** The least capacity of an output. Only the low end is used. */
export const CAPACITY_KNOB: Knob = {
  ranges: [0, 1, 4, 16].map((low) => range(low, 0)),
  safe: [range(100, 0), range(100, 0)],
};

/** The size of an input whose length is not passed. Only the high end is used. */
export const BLOCK_KNOB: Knob = {
  ranges: [16, 64].map((size) => range(0, size)),
  safe: [range(0, 256), range(0, 256)],
};

/** As C would write it. */
export function literal(value: bigint): string {
  for (const bits of [16n, 32n, 64n]) {
    if (value === -(2n ** (bits - 1n))) return `INT${bits}_MIN`;
    if (value === 2n ** (bits - 1n) - 1n) return `INT${bits}_MAX`;
    if (value === 2n ** bits - 1n) return `UINT${bits}_MAX`;
  }
  return String(value);
}

function boundsOf({ bits, isSigned, use }: Extract<Scalar, { kind: 'int' }>): Range {
  if (use === 'bool') return range(0, 1);
  const half = 2n ** BigInt(bits - 1);
  return isSigned ? [-half, half - 1n] : [0n, 2n * half - 1n];
}

function within([low, high]: Range, ranges: Range[]): Range[] {
  return ranges.filter(([from, to]) => low <= from && to <= high);
}
