import { bytesIn, type Tape, type Value } from './inputs.js';

/**
 * Runs a tape. If it still fails, resolves to the values that the probe really drew from it, which may be fewer.
 * Resolves to `undefined` if it passes, and to `'spent'` once there is no budget left.
 */
export type StillFails = (tape: Tape) => Promise<Tape | undefined | 'spent'>;

/** The simplest failing tape that small edits lead to. */
export async function simplify(start: Tape, stillFails: StillFails): Promise<Tape> {
  const state = { best: start };
  for (let before: Tape | undefined; before !== state.best; ) {
    before = state.best;
    const proposals = edits(state);
    for (let proposal = proposals.next(false); !proposal.done; ) {
      const drawn = await stillFails(proposal.value);
      if (drawn === 'spent') return state.best;
      const isBetter = drawn !== undefined && isSimpler(drawn, state.best);
      if (isBetter) state.best = drawn;
      proposal = proposals.next(isBetter);
    }
  }
  return state.best;
}

type State = { best: Tape };

/** Yields tapes to try, and is told whether each became the new best. */
type Edits = Generator<Tape, void, boolean>;

function* edits(state: State): Edits {
  for (let at = 0; at < state.best.length; at++) yield* shorten(state, at);
  yield* dropDraws(state);
  for (let at = 0; at < state.best.length; at++) yield* lower(state, at);
  for (let at = 0; at < state.best.length; at++) yield* plainBytes(state, at);
}

/** Cuts ever smaller pieces out of bytes or text, from the end. */
function* shorten(state: State, at: number): Edits {
  const current = (): Uint8Array => bytesAt(state.best, at);
  for (let size = current().length; size > 0; size = size >> 1) {
    for (let end = current().length; end >= size; end = Math.min(end - size, current().length)) {
      yield withBytes(state.best, at, Buffer.concat([current().subarray(0, end - size), current().subarray(end)]));
    }
  }
}

/** Removes stretches of draws, also while lowering an early integer, since that is often the count of a loop. */
function* dropDraws(state: State): Edits {
  const sizes = [64, 16, 8, 6, 5, 4, 3, 2, 1].filter((size) => size < state.best.length);
  for (const size of sizes) {
    const stride = size > 8 ? size : 1;
    for (let at = state.best.length - size; at >= 0; at = Math.min(at - stride, state.best.length - size)) {
      const without = state.best.toSpliced(at, size);
      if (yield without) continue;
      for (const [index, count] of without.slice(0, Math.min(at, 2)).entries()) {
        if (count.type !== 'int' || count.value <= 0n) continue;
        if (yield without.with(index, { type: 'int', value: count.value - 1n })) break;
      }
    }
  }
}

function* lower(state: State, at: number): Edits {
  const draw = state.best[at];
  if (draw?.type === 'float') {
    for (const value of [0, 1, Math.abs(draw.value), Math.trunc(draw.value), Number(draw.value.toPrecision(2))]) {
      if (yield state.best.with(at, { type: 'float', value })) return;
    }
  }
  if (draw?.type === 'int') yield* towardsZero(draw.value, (value) => state.best.with(at, { type: 'int', value }));
}

function* plainBytes(state: State, at: number): Edits {
  const current = (): Uint8Array => bytesAt(state.best, at);
  const plainest = state.best[at]?.type === 'text' ? 'a' : 0;
  for (let size = current().length; size > 0; size = size >> 1) {
    for (let start = 0; start + size <= current().length; start += size) {
      const filled = Buffer.from(current()).fill(plainest, start, start + size);
      if (!filled.equals(current())) yield withBytes(state.best, at, filled);
    }
  }
  if (plainest !== 0) return;
  for (let index = 0; index < current().length; index++) {
    const withByte = (value: bigint): Tape =>
      withBytes(
        state.best,
        at,
        Buffer.from(current()).map((byte, offset) => (offset === index ? Number(value) : byte)),
      );
    yield* towardsZero(BigInt(current()[index] ?? 0), withByte);
  }
}

/** Bisects between zero and a failing value. */
function* towardsZero(start: bigint, tapeWith: (value: bigint) => Tape): Edits {
  if (start === 0n || (yield tapeWith(0n))) return;
  for (let [passing, failing] = [0n, start]; magnitude(failing - passing) > 1n; ) {
    const middle = (passing + failing) / 2n;
    if (yield tapeWith(middle)) failing = middle;
    else passing = middle;
  }
}

function bytesAt(tape: Tape, at: number): Uint8Array {
  const value = tape[at]?.value;
  return value instanceof Uint8Array ? value : new Uint8Array();
}

function withBytes(tape: Tape, at: number, value: Uint8Array): Tape {
  return tape.with(at, { type: 'bytes', value });
}

/** Shorter first, and then plainer at the first draw that differs. Every accepted edit descends, so they end. */
function isSimpler(a: Tape, b: Tape): boolean {
  const longer = a.length + bytesIn(a) - (b.length + bytesIn(b)) || a.length - b.length;
  if (longer !== 0) return longer < 0;
  const order = a.map((draw, at) => compare(draw, b[at] ?? draw)).find((difference) => difference !== 0);
  return (order ?? 0) < 0;
}

function compare(a: Value, b: Value): number {
  if (a.type === 'int' && b.type === 'int') return Number(magnitude(a.value) - magnitude(b.value));
  if (a.type === 'float' && b.type === 'float') return String(a.value).length - String(b.value).length;
  if (!(a.value instanceof Uint8Array && b.value instanceof Uint8Array)) return a.type.localeCompare(b.type);
  const unusual = (text: Uint8Array): number => text.filter((byte) => byte !== 0x61).length;
  const plainer = a.type === 'text' ? unusual(a.value) - unusual(b.value) : Buffer.compare(a.value, b.value);
  return a.value.length - b.value.length || plainer;
}

function magnitude(value: bigint): bigint {
  return value < 0n ? -value : value;
}
